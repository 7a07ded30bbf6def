//! Why the programs could not be tested.

use std::time::Duration;

use crate::say;
use crate::scenario::time;

/// What kept a run from coming to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrest {
    PublisherRuns,
    NotConsuming,
    Unacked,
    /// Messages keep coming, or wait in a queue that is consumed.
    Busy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Interrupted,
    /// A socket, a folder or a process could not be made.
    System(String),

    BadBrokerUrl,
    BadManagementUrl,
    Tls,
    SpeaksHttp,
    NoBroker {
        address: String,
        cause: String,
    },
    NoManagement {
        address: String,
        cause: String,
    },
    LoginRefused {
        user: String,
    },
    NotAdministrator {
        user: String,
    },
    /// The management API has made a virtual host that the broker does not know.
    DifferentBrokers,
    Refused {
        request: String,
        cause: String,
    },
    NoAnswer {
        request: String,
    },
    BrokerLost(String),

    WorkerExited(u16),
    NeverConnected(u16),
    NeverConsumed(u16),
    PublisherFailed,
    NothingPublished,
    NothingDelivered,
    EffectsFailed,
    EffectsHung,
    EffectsBeforeWork,
    EffectsShrank,
    NoEffect,
    SeveralEffects(u32),
    Restless(Unrest),
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Problem {
        Problem::System(error.to_string())
    }
}

pub(super) fn spelled(duration: Duration) -> String {
    time::rounded(duration.as_micros() as u64)
}

impl Problem {
    pub fn sentence(&self, timeout: Duration) -> String {
        let time = spelled(timeout);
        match self {
            Problem::Interrupted => say!(real_interrupted),
            Problem::System(cause) => say!(real_system, cause = cause),
            Problem::BadBrokerUrl => say!(real_bad_broker_url),
            Problem::BadManagementUrl => say!(real_bad_management_url),
            Problem::SpeaksHttp => say!(real_speaks_http),
            Problem::Tls => say!(real_tls),
            Problem::NoBroker { address, cause } => say!(real_no_broker, address = address, cause = cause),
            Problem::NoManagement { address, cause } => {
                say!(real_no_management, address = address, cause = cause)
            }
            Problem::LoginRefused { user } => say!(real_login_refused, user = user),
            Problem::NotAdministrator { user } => say!(real_not_administrator, user = user),
            Problem::DifferentBrokers => say!(real_different_brokers),
            Problem::Refused { request, cause } => say!(real_refused, request = request, cause = cause),
            Problem::NoAnswer { request } => say!(real_no_answer, request = request),
            Problem::BrokerLost(cause) => say!(real_broker_lost, cause = cause),
            Problem::WorkerExited(worker) => say!(real_worker_exited, number = worker + 1),
            Problem::NeverConnected(worker) => say!(real_never_connected, number = worker + 1, time = time),
            Problem::NeverConsumed(worker) => say!(real_never_consumed, number = worker + 1, time = time),
            Problem::PublisherFailed => say!(real_publisher_failed),
            Problem::NothingPublished => say!(real_nothing_published),
            Problem::NothingDelivered => say!(real_nothing_delivered),
            Problem::EffectsFailed => say!(real_effects_failed),
            Problem::EffectsHung => say!(real_effects_hung, time = time),
            Problem::EffectsBeforeWork => say!(real_effects_before_work),
            Problem::EffectsShrank => say!(real_effects_shrank),
            Problem::NoEffect => say!(real_no_effect, time = time),
            Problem::SeveralEffects(count) => say!(real_several_effects, count = *count),
            Problem::Restless(Unrest::PublisherRuns) => say!(real_publisher_runs, time = time),
            Problem::Restless(Unrest::NotConsuming) => say!(real_not_consuming, time = time),
            Problem::Restless(Unrest::Unacked) => say!(real_unacked, time = time),
            Problem::Restless(Unrest::Busy) => say!(real_busy),
        }
    }
}
