//! The browser side: Yew components over one [`Store`] for each lab.
//!
//! [`lab`] is the first load. The build splits [`tools`] off the same program, to be fetched when a panel needs it.

mod host;
mod lab;
mod language;
mod slice;
mod store;
mod tools;
mod widgets;

pub use host::Host;
pub use lab::{App, AppProps};
pub use store::Store;
