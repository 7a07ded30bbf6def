//! `acklab import`.

use std::io::Write;
use std::path::PathBuf;

use super::{Verdict, bad_file, read_text};
use crate::import::{Definitions, EXPORT_BYTES_MAX, Wish};

#[derive(clap::Args)]
pub struct Arguments {
    /// From `rabbitmqctl export_definitions` or the management page, or - for standard input.
    #[arg(value_name = "DEFINITIONS.json")]
    file: PathBuf,
    /// The virtual host. Omitted: /, or else the one with the most queues.
    #[arg(long)]
    vhost: Option<String>,
    /// Where the publisher sends; '' is the default exchange. Omitted: the one with the most bindings.
    #[arg(long)]
    exchange: Option<String>,
    /// The publisher's key. Omitted: one that the exchange's bindings match.
    #[arg(long)]
    routing_key: Option<String>,
}

pub fn execute(Arguments { file, vhost, exchange, routing_key }: Arguments, out: &mut impl Write) -> Verdict {
    let import = Definitions::parse(&read_text(&file, EXPORT_BYTES_MAX)?)
        .and_then(|definitions| definitions.import(&Wish { vhost, exchange, routing_key }))
        .map_err(|cause| bad_file(&file, cause))?;
    out.write_all(import.text.as_bytes())?;
    Ok(true)
}
