//! Changes to TOML tables that keep the author's spelling, order, spacing and comments.

use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

use crate::support::{same_name, spelling, table_at};

/// Keys to set or, with no value, to take out.
pub type Changes = Vec<(&'static str, Option<Value>)>;

/// One entry of a list as it should now be: which of the old entries it was, and what differs from that.
pub struct ListEntry {
    pub origin: Option<usize>,
    pub changes: Changes,
}

pub struct Tables {
    document: DocumentMut,
    ends_with_newline: bool,
    /// Comments on things that are gone. They move down to whatever comes next.
    orphans: String,
}

impl Tables {
    /// `text` must have been read as TOML already.
    pub fn parse(text: &str) -> Self {
        let document = text.parse().expect("the text is valid TOML");
        Self { document, ends_with_newline: text.ends_with('\n') || text.is_empty(), orphans: String::new() }
    }

    /// Changes keys at the top of the file.
    pub fn change(&mut self, changes: Changes) {
        change(self.document.as_table_mut(), changes, &mut self.orphans);
    }

    /// As [`change`](Self::change), but new keys go above `last` if that is the last of several.
    pub fn change_above(&mut self, last: &str, changes: Changes) {
        let values = self.document.get_values();
        let is_last = values.len() > 1 && values.last().is_some_and(|(keys, _)| same_name(keys[0].get(), last));
        self.change(changes);
        if is_last {
            self.document.sort_values_by(|a, _, b, _| same_name(a.get(), last).cmp(&same_name(b.get(), last)));
        }
    }

    /// Changes keys of the table at `path`, which is made if need be, and goes if it is left empty.
    pub fn change_in(&mut self, path: &[&str], changes: Changes) {
        if !changes.is_empty() {
            change_below(self.document.as_table_mut(), path, changes, &mut self.orphans);
        }
    }

    pub fn value_in(&self, table: &str, key: &str) -> Option<&Value> {
        let table = self.document.get(&spelling(self.document.as_table(), table))?.as_table_like()?;
        table.get(&spelling(table, key))?.as_value()
    }

    /// For a table whose keys are the author's own, in which letter case matters.
    pub fn set_exactly(&mut self, name: &str, key: &str, value: Value) {
        set(table(self.document.as_table_mut(), name), key, value);
    }

    /// Rewrites a list of tables. `shorthand` is the key that an entry stands for if it is not a table.
    pub fn rewrite_list(&mut self, name: &str, shorthand: &str, entries: Vec<ListEntry>) {
        let key = spelling(self.document.as_table(), name);
        match self.document.entry(&key).or_insert(ArrayOfTables::new().into()) {
            Item::ArrayOfTables(tables) => rewrite_tables(tables, entries, &mut self.orphans),
            Item::Value(Value::Array(array)) => rewrite_array(array, shorthand, entries, &mut self.orphans),
            _ => unreachable!("the file was read with `{name}` as a list"),
        }
    }

    /// The same for a list inside one entry of another. A list that was empty is given to `lay_out`.
    pub fn rewrite_inner_list(
        &mut self,
        (outer, index): (&str, usize),
        name: &str,
        entries: Vec<ListEntry>,
        lay_out: fn(&mut Array),
    ) {
        let key = spelling(self.document.as_table(), outer);
        let entry = self.document.get_mut(&key).and_then(|list| list.get_mut(index)?.as_table_like_mut());
        let entry = entry.expect("the list has just been written");
        let key = spelling(entry, name);
        match entry.entry(&key).or_insert(Value::from(Array::new()).into()) {
            Item::ArrayOfTables(tables) => rewrite_tables(tables, entries, &mut self.orphans),
            Item::Value(Value::Array(array)) => {
                let was_bare = array.is_empty() && !text(Some(array.trailing())).contains('#');
                rewrite_array(array, "", entries, &mut self.orphans);
                if was_bare {
                    lay_out(array);
                }
            }
            _ => unreachable!("the file was read with `{name}` as a list"),
        }
    }

    /// Tables are written in the order of their positions, and an inner one belongs to the entry that it follows.
    pub fn keep_inner_tables_together(&mut self, name: &str) {
        let key = spelling(self.document.as_table(), name);
        for entry in self
            .document
            .get_mut(&key)
            .and_then(Item::as_array_of_tables_mut)
            .into_iter()
            .flat_map(ArrayOfTables::iter_mut)
        {
            let position = entry.position();
            let lists = entry.iter_mut().filter_map(|(_, item)| item.as_array_of_tables_mut());
            lists.flat_map(ArrayOfTables::iter_mut).for_each(|inner| inner.set_position(position));
        }
    }

    pub fn finish(self) -> String {
        let mut text = self.document.to_string();
        if !self.orphans.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        text += &self.orphans;
        if !self.ends_with_newline && text.ends_with('\n') {
            text.pop();
        }
        text
    }
}

fn table<'a>(parent: &'a mut dyn TableLike, name: &str) -> &'a mut dyn TableLike {
    table_at(parent, name).expect("the file was read with it as a table")
}

fn change_below(parent: &mut dyn TableLike, path: &[&str], changes: Changes, orphans: &mut String) {
    let Some((name, rest)) = path.split_first() else { return change(parent, changes, orphans) };
    let inner = table(parent, name);
    change_below(inner, rest, changes, orphans);
    if inner.is_empty() {
        remove(parent, name, orphans);
    }
}

fn remove(table: &mut dyn TableLike, name: &str, orphans: &mut String) {
    let key = spelling(table, name);
    *orphans += &key_comments(table, &key);
    if let Some(Item::Table(gone)) = table.remove(&key) {
        *orphans += &comments(gone.decor());
    }
}

fn change(table: &mut dyn TableLike, changes: Changes, orphans: &mut String) {
    for (name, value) in changes {
        let key = spelling(table, name);
        match value {
            Some(value) => set(table, &key, value),
            None => remove(table, name, orphans),
        }
    }
}

fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key) {
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        Some(Item::Table(old)) if let Some(new) = value.as_inline_table() => {
            old.retain(|key, _| new.iter().any(|(name, _)| same_name(key, name)));
            for (key, value) in new {
                let key = spelling(old, key);
                set(old, &key, value.clone());
            }
        }
        _ => drop(table.insert(key, value.into())),
    }
}

fn rewrite_tables(tables: &mut ArrayOfTables, entries: Vec<ListEntry>, orphans: &mut String) {
    let mut old: Vec<Table> = std::mem::take(tables).into_iter().collect();
    let mut kept = vec![false; old.len()];
    entries.iter().filter_map(|entry| entry.origin).for_each(|origin| kept[origin] = true);

    let (mut comments_above, mut positions) = (String::new(), Vec::new());
    for (table, kept) in old.iter_mut().zip(kept) {
        if !kept {
            comments_above += &comments(table.decor());
            comments_above.extend(table.iter().map(|(key, _)| key_comments(table, key)));
            continue;
        }
        positions.push(table.position());
        if !comments_above.is_empty() {
            let own = text(table.decor().prefix()).to_owned();
            table.decor_mut().set_prefix(format!("\n{}{own}", std::mem::take(&mut comments_above)));
        }
    }
    *orphans += &comments_above;

    // Tables are written in the order of their positions, so the old positions are dealt out again in the new order.
    let mut position = old.first().and_then(Table::position);
    let mut positions = positions.into_iter();
    for ListEntry { origin, changes } in entries {
        let mut table = origin.map_or_else(Table::new, |origin| std::mem::take(&mut old[origin]));
        position = origin.and_then(|_| positions.next()).unwrap_or(position);
        table.set_position(position);
        change(&mut table, changes, orphans);
        tables.push(table);
    }
}

fn rewrite_array(array: &mut Array, shorthand: &str, entries: Vec<ListEntry>, orphans: &mut String) {
    let mut old: Vec<Option<Value>> = array.iter().cloned().map(Some).collect();
    let last_prefix = array.iter().last().map_or("", |value| text(value.decor().prefix()));
    let own_line = last_prefix.rfind('\n').map(|at| last_prefix[at..].to_owned());
    array.clear();
    for ListEntry { origin, changes } in entries {
        let mut value = origin.and_then(|origin| old[origin].take()).unwrap_or_else(|| {
            let prefix = own_line.as_deref().unwrap_or(if array.is_empty() { "" } else { " " });
            Value::from(InlineTable::new()).decorated(prefix, "")
        });
        if !changes.is_empty() && !value.is_inline_table() {
            let decor = std::mem::take(value.decor_mut());
            value = InlineTable::from_iter([(shorthand, value)]).into();
            *value.decor_mut() = decor;
        }
        if let Some(table) = value.as_inline_table_mut() {
            change(table, changes, orphans);
        }
        array.push_formatted(value);
    }
    orphans.extend(old.iter().flatten().map(|value| comments(value.decor())));
}

/// The comments above a key and after its value.
fn key_comments(table: &dyn TableLike, key: &str) -> String {
    let value = table.get(key).and_then(Item::as_value);
    table.key(key).map(|key| key.leaf_decor()).into_iter().chain(value.map(Value::decor)).map(comments).collect()
}

fn comments(decor: &Decor) -> String {
    let lines = text(decor.prefix()).lines().chain(text(decor.suffix()).lines());
    lines.map(str::trim).filter(|line| line.starts_with('#')).flat_map(|line| [line, "\n"]).collect()
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}
