//! What nearly every screen needs.

pub use crossterm::event::{Event, KeyCode};
pub use ratatui::buffer::Buffer;
pub use ratatui::layout::{Constraint, Layout, Rect, Size};
pub use ratatui::text::{Line, Span, Text};
pub use ratatui::widgets::{Paragraph, Widget, Wrap};

pub use super::menu_backdrop::MenuBackdrop;
pub use super::widgets::{Dialog, Item, Menu, Nav, hints, pressed, stopwatch};
pub use super::{Context, Screen, Transition};
pub use crate::platform::terminal::Surface;
pub use crate::render::Styles;
pub use crate::sim::Look;
