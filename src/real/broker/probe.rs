//! A run's own connection to the broker. The HTTP API's counts are seconds old, and these are exact.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use amq_protocol::auth::{Credentials, SASLMechanism};
use amq_protocol::protocol::basic::{self, AMQPMethod as Basic};
use amq_protocol::protocol::connection::{self, AMQPMethod as Connection};
use amq_protocol::protocol::{AMQPClass, channel, confirm, queue};
use amq_protocol::types::{AMQPValue, FieldTable};

use super::{ANSWER_TIMEOUT, CONNECT_TIMEOUT, Login, Vhost};
use crate::real::Problem;
use crate::real::proxy::frames::{Assembler, Command, encode};
use crate::real::proxy::tap::FULL_QUEUE;

const PROTOCOL_HEADER: &[u8] = b"AMQP\x00\x00\x09\x01";
const CHANNEL: u16 = 1;
/// How far into a queue the message is looked for.
const PEEKED_MAX: usize = 100;

pub struct Probe {
    stream: TcpStream,
    assembler: Assembler,
    /// Whether the other end has yet to show that it speaks AMQP.
    is_new: bool,
}

fn lost(error: impl ToString) -> Problem {
    Problem::BrokerLost(error.to_string())
}

fn table<const N: usize>(entries: [(&str, AMQPValue); N]) -> FieldTable {
    let mut table = FieldTable::default();
    entries.into_iter().for_each(|(name, value)| _ = table.insert(name.into(), value));
    table
}

impl Probe {
    pub(super) fn log_in(
        stream: TcpStream,
        Login { user, password }: &Login,
        timeout: Duration,
    ) -> Result<Probe, Problem> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(timeout))?;
        stream.set_write_timeout(Some(timeout))?;
        let mut probe = Probe { stream, assembler: Assembler::default(), is_new: true };
        probe.stream.write_all(PROTOCOL_HEADER).map_err(lost)?;
        if !matches!(probe.receive()?.method, Some(AMQPClass::Connection(Connection::Start(_)))) {
            return Err(lost("this is not AMQP 0-9-1"));
        }
        probe.is_new = false;
        let capabilities = table([("authentication_failure_close", AMQPValue::Boolean(true))]);
        let start = connection::StartOk {
            client_properties: table([("capabilities", AMQPValue::FieldTable(capabilities))]),
            mechanism: "PLAIN".into(),
            response: Credentials::new(user.as_str().into(), password.as_str().into())
                .sasl_auth_string(SASLMechanism::Plain),
            locale: "en_US".into(),
        };
        let answer = probe.call(0, AMQPClass::Connection(Connection::StartOk(start)))?;
        let Some(AMQPClass::Connection(Connection::Tune(connection::Tune {
            channel_max, frame_max, ..
        }))) = answer.method
        else {
            return Err(Problem::LoginRefused { user: user.clone() });
        };
        let tune = connection::TuneOk { channel_max, frame_max, heartbeat: 0 };
        probe.send(0, AMQPClass::Connection(Connection::TuneOk(tune)))?;
        Ok(probe)
    }

    pub fn open(Vhost { name, broker }: &Vhost) -> Result<Probe, Problem> {
        let stream = TcpStream::connect_timeout(&broker.address, CONNECT_TIMEOUT).map_err(lost)?;
        let mut probe = Probe::log_in(stream, &broker.login, ANSWER_TIMEOUT)?;
        let open = Connection::Open(connection::Open { virtual_host: name.as_str().into() });
        match probe.call(0, AMQPClass::Connection(open))?.method {
            Some(AMQPClass::Connection(Connection::OpenOk(_))) => Ok(probe),
            _ => Err(Problem::DifferentBrokers),
        }
    }

    fn send(&mut self, channel: u16, method: AMQPClass) -> Result<(), Problem> {
        self.stream.write_all(&encode(channel, method)?).map_err(lost)
    }

    fn receive(&mut self) -> Result<Command, Problem> {
        let mut chunk = [0; 1 << 13];
        loop {
            if let Some(command) = self.assembler.pop().map_err(lost)? {
                return Ok(command);
            }
            match self.stream.read(&mut chunk) {
                Ok(0) => return Err(lost(io::Error::from(ErrorKind::ConnectionReset))),
                Ok(length) if self.is_new && chunk[..length].starts_with(b"HTTP/") => {
                    return Err(Problem::SpeaksHttp);
                }
                Ok(length) => self.assembler.push(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(lost(ErrorKind::TimedOut)),
                Err(error) => return Err(lost(error)),
            }
        }
    }

    fn call(&mut self, channel: u16, method: AMQPClass) -> Result<Command, Problem> {
        self.send(channel, method)?;
        self.receive()
    }

    /// Does some work on a new channel. Closing it puts back whatever was fetched, and gets over any refusal.
    fn on_channel<T>(&mut self, work: impl FnOnce(&mut Probe) -> Result<T, Problem>) -> Result<T, Problem> {
        use channel::AMQPMethod::{Close, CloseOk, Open};
        self.call(CHANNEL, AMQPClass::Channel(Open(channel::Open {})))?;
        let result = work(self)?;
        self.send(CHANNEL, AMQPClass::Channel(Close(channel::Close::default())))?;
        loop {
            match self.receive()?.method {
                Some(AMQPClass::Channel(CloseOk(_))) => return Ok(result),
                Some(AMQPClass::Connection(Connection::Close(close))) => return Err(lost(close.reply_text)),
                _ => {}
            }
        }
    }

    /// The answer to what was sent on the channel, or `None` if the broker refuses it by closing the channel.
    fn answer(&mut self) -> Result<Option<Command>, Problem> {
        let answer = self.receive()?;
        match answer.method {
            Some(AMQPClass::Connection(Connection::Close(close))) => Err(lost(close.reply_text)),
            Some(AMQPClass::Channel(channel::AMQPMethod::Close(_))) => {
                // The channel is opened again, so that it is closed in the same way whatever happened.
                self.send(CHANNEL, AMQPClass::Channel(channel::AMQPMethod::CloseOk(channel::CloseOk {})))?;
                self.call(CHANNEL, AMQPClass::Channel(channel::AMQPMethod::Open(channel::Open {})))?;
                Ok(None)
            }
            _ => Ok(Some(answer)),
        }
    }

    fn declare(&mut self, declare: queue::Declare) -> Result<Option<u32>, Problem> {
        self.on_channel(|probe| {
            probe.send(CHANNEL, AMQPClass::Queue(queue::AMQPMethod::Declare(declare)))?;
            Ok(match probe.answer()?.and_then(|answer| answer.method) {
                Some(AMQPClass::Queue(queue::AMQPMethod::DeclareOk(it))) => Some(it.message_count),
                _ => None,
            })
        })
    }

    pub fn declare_full_queue(&mut self) -> Result<(), Problem> {
        let arguments = table([
            ("x-queue-type", AMQPValue::LongString("classic".into())),
            ("x-max-length", AMQPValue::LongInt(0)),
            ("x-overflow", AMQPValue::LongString("reject-publish".into())),
        ]);
        let declare =
            queue::Declare { queue: FULL_QUEUE.into(), durable: true, arguments, ..Default::default() };
        let refused = || Problem::Refused { request: "queue.declare".into(), cause: FULL_QUEUE.into() };
        self.declare(declare)?.map(drop).ok_or_else(refused)
    }

    /// How many messages wait in a queue. None do in one that has gone.
    pub fn ready(&mut self, queue: &str) -> Result<u32, Problem> {
        Ok(self
            .declare(queue::Declare { queue: queue.into(), passive: true, ..Default::default() })?
            .unwrap_or(0))
    }

    /// Whether one of the first messages in a queue is wanted. They all stay in it.
    pub fn finds(&mut self, queue: &str, is_wanted: impl Fn(&Command) -> bool) -> Result<bool, Problem> {
        self.on_channel(|probe| {
            for _ in 0..PEEKED_MAX {
                probe.send(
                    CHANNEL,
                    AMQPClass::Basic(Basic::Get(basic::Get { queue: queue.into(), no_ack: false })),
                )?;
                match probe
                    .answer()?
                    .filter(|it| matches!(it.method, Some(AMQPClass::Basic(Basic::GetOk(_)))))
                {
                    Some(message) if is_wanted(&message) => return Ok(true),
                    Some(_) => {}
                    None => break,
                }
            }
            Ok(false)
        })
    }

    /// Sends a publish's own frames again. False if the broker does not take them.
    pub fn replay(&mut self, publish: Command) -> Result<bool, Problem> {
        self.on_channel(|probe| {
            let select = confirm::AMQPMethod::Select(confirm::Select { nowait: true });
            probe.send(CHANNEL, AMQPClass::Confirm(select))?;
            probe.stream.write_all(&publish.on_channel(CHANNEL).bytes()).map_err(lost)?;
            Ok(matches!(probe.answer()?.and_then(|it| it.method), Some(AMQPClass::Basic(Basic::Ack(_)))))
        })
    }
}
