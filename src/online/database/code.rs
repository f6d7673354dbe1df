//! The short name of a published level.

use std::fmt;
use std::str::FromStr;

use rusqlite::types::{Assign, FromSql, FromSqlResult, ToSql, ValueRef};

/// With no vowels a code spells nothing, and no two of these look alike.
const ALPHABET: &[u8] = b"234679CDFGHJKMNPQRTVWX";
const LENGTH: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    pub fn from_number(number: u64) -> Self {
        let base = ALPHABET.len() as u64;
        let digits = std::iter::successors(Some(number), |rest| Some(rest / base)).take(LENGTH);
        Self(digits.map(|rest| char::from(ALPHABET[(rest % base) as usize])).collect())
    }
}

/// Letter case, hyphens and spaces do not matter.
impl FromStr for Code {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let code = typed.replace(|c: char| c == '-' || c.is_whitespace(), "").to_ascii_uppercase();
        if code.len() == LENGTH && code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Ok(Self(code));
        }
        Err(format!("a level's code is {LENGTH} letters and digits, such as K7M2QX"))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl ToSql for Code {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(parameter)
    }
}

impl FromSql for Code {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        String::column_result(value).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_type_it() {
        let code = Code::from_number(123_456_789);
        let typed = code.to_string().to_lowercase();
        assert_eq!(format!(" {}-{}\n", &typed[..3], &typed[3..]).parse(), Ok(code));
        for wrong in ["", "K7M2Q", "../../", "K7M2Qé", "K7M2QXX"] {
            assert!(wrong.parse::<Code>().is_err(), "{wrong}");
        }
    }
}
