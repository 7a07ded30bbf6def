//! The most that a scenario may ask for. Each is far above real use, and bounds time and memory.

pub const FILE_BYTES_MAX: usize = 1_000_000;
/// Room for the largest file in base64.
pub const LINK_BYTES_MAX: usize = 1_400_000;
pub const MESSAGES_MAX: u64 = 1_000_000;
/// Of each kind of `[[table]]`: actions, expectations, exchanges, queues, bindings and so on.
pub const TABLES_MAX: usize = 2_000;
pub const CONSUMERS_MAX: u64 = 2_000;
/// Messages times queues: the lines that the ledger may have to keep.
pub const LEDGER_LINES_MAX: u64 = 2_000_000;
/// AMQP's own limit on a name or a routing key.
pub const NAME_BYTES_MAX: usize = 255;
/// Of `[[service]]` tables, and of `[[api]]` tables.
pub const SERVICES_MAX: usize = 50;
pub const STEPS_MAX: usize = 20;
/// Of the names in `check.accept`.
pub const ACCEPTED_MAX: u64 = 1_000;
/// Of the changes in `view.compare`.
pub const CHANGES_MAX: u64 = 100;
