//! A scenario in an address: `#1.LENGTH.BASE64URL`, for version 1 and the TOML text's length in bytes.
//!
//! The length is there because a link cut short in a mail could otherwise still be valid TOML, and
//! would show a different run without a word.

use base64ct::{Base64UrlUnpadded, Encoding};

use super::limits::LINK_BYTES_MAX;
use super::{Error, Scenario};
use crate::say;

const VERSION: &str = "1";

/// The part of an address after `#`.
pub fn encode(toml: &str) -> String {
    format!("{VERSION}.{}.{}", toml.len(), Base64UrlUnpadded::encode_string(toml.as_bytes()))
}

/// The TOML text in the part of an address after `#`.
pub fn decode(hash: &str) -> Result<String, Error> {
    if hash.len() > LINK_BYTES_MAX {
        return Err(say!(error_link_too_large, bytes = LINK_BYTES_MAX.to_string()).into());
    }
    let mut parts = hash.trim().trim_start_matches('#').split('.');
    let (Some(VERSION), Some(length), Some(data)) = (parts.next(), parts.next(), parts.next()) else {
        return Err(say!(error_link_foreign).into());
    };
    let text = Base64UrlUnpadded::decode_vec(data).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    text.filter(|text| length.parse() == Ok(text.len())).ok_or_else(|| say!(error_link_changed).into())
}

impl Scenario {
    pub fn to_link(&self) -> String {
        encode(&self.to_toml())
    }

    pub fn from_link(hash: &str) -> Result<Scenario, Error> {
        Scenario::from_toml(&decode(hash)?)
    }
}
