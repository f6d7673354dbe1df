//! What every part needs and no part owns: text and TOML, zips, safe writes and background jobs.

mod archive;
mod atomic;
mod color_depth;
mod fields;
mod folder;
pub mod jobs;
mod listeners;
mod names;
mod problem;
mod source;
mod syntax;
mod waker;
mod wanted;
mod write;

pub use archive::{LARGEST_UNPACKED, is_zip, unzip, unzip_bytes, zip_up};
pub use atomic::{folder_of, real_path, remove_abandoned_drafts, sync_folder, write_atomically};
pub use color_depth::ColorDepth;
pub use fields::{Field, Fields, choose};
pub use folder::{FileVersion, Folder};
pub use listeners::{Listeners, Subscription};
pub use names::{is_slip_of, printable, same_file_name, same_name, unknown_name};
pub use problem::{FileError, Problem, ProblemCode, Span};
pub use source::{LARGEST_FILE, Source, read_text};
use source::{ensure_size, read_bytes};
pub use syntax::SizeLimit;
pub use waker::Waker;
pub use wanted::Expected;
pub use write::{inline_table, inline_value, number_value, setting_value, spelling, table_at, text_value};
