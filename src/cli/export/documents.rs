//! The READMEs, licences and credits that go along with a pack.

const NAMES: [&str; 6] = ["readme", "license", "licence", "copying", "credits", "notice"];
const EXTENSIONS: [&str; 4] = [".md", ".txt", ".rst", ".html"];
/// What may follow `LICENSE-` or `COPYING.`, where there are several licences.
const LICENCES: [&str; 13] =
    ["agpl", "apache", "bsd", "cc", "gpl", "isc", "lesser", "lgpl", "mit", "mpl", "ofl", "unlicense", "zlib"];
/// Words for what one of several licences covers, as in `LICENSE-ART`.
const SUBJECTS: [&str; 8] = ["art", "assets", "code", "fonts", "levels", "music", "sounds", "sprites"];

/// Whether `file` is such a document, in or above a folder from which `taken` has a file.
pub fn goes_along<'a>(file: &str, mut taken: impl Iterator<Item = &'a str>) -> bool {
    let (folder, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
    let name = name.to_lowercase();
    let stem = EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(&name);
    let is_in_licences = folder.eq_ignore_ascii_case("licenses/") && names_licence(stem);
    is_in_licences || is_document(stem) && taken.any(|file| file.starts_with(folder))
}

fn is_document(stem: &str) -> bool {
    match stem.split_once(['-', '_', '.']) {
        Some(("license" | "licence" | "copying", rest)) => names_licence(rest) || SUBJECTS.contains(&rest),
        _ => NAMES.contains(&stem),
    }
}

/// Such as `mit`, `apache-2.0` or `cc-by-sa-4.0`, and not `mit.bak`.
fn names_licence(text: &str) -> bool {
    const TERMS: [&str; 9] = ["", "by", "sa", "nc", "nd", "clause", "only", "or", "later"];
    let mut words = text.split(|c: char| c.is_ascii_digit() || "-_.".contains(c));
    words.next().is_some_and(|first| LICENCES.contains(&first)) && words.all(|word| TERMS.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn licences_go_along_and_private_notes_and_backups_do_not() {
        let goes = |file| goes_along(file, ["pack.toml", "sprites/moth.txt"].into_iter());
        let public = "README.md LICENSE Licence.txt LICENSE-MIT LICENSE-APACHE-2.0.txt LICENSE-ART COPYING.LESSER \
                      CREDITS sprites/license.txt LICENSES/CC-BY-SA-4.0.txt";
        public.split(' ').for_each(|file| assert!(goes(file), "{file}"));
        let private = "readme-private.txt README.md.bak README.md~ credits-draft.md LICENSE.old LICENSE-MIT.orig \
                       license-keys.txt readme/diary.txt drafts/README.md";
        private.split(' ').for_each(|file| assert!(!goes(file), "{file}"));
    }
}
