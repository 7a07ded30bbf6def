//! A loopback port for each program, and a thread for each direction of each connection.

pub mod frames;
pub mod tap;

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use amq_protocol::protocol::constants::REPLY_SUCCESS;
use amq_protocol::protocol::{AMQPClass, connection};

use super::log::WorkerId;
use frames::{Assembler, encode};
use tap::{Duty, LinkId, Orders, Party, Step, Tap};

/// At one time, in one run.
const CONNECTIONS_MAX: usize = 100;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The part of a run that the proxy's threads call on.
pub trait Supervisor: Send + Sync {
    /// Stops a worker's processes at once.
    fn freeze(&self, worker: WorkerId);
    /// Takes on a duty that is too slow for a thread which carries frames.
    fn take_on(&self, duty: Duty);
}

struct Connection {
    party: Party,
    client: TcpStream,
    broker: TcpStream,
}

impl Connection {
    /// The client sees its connection break. The broker gets a proper close, so that it acts on all that came before.
    fn cut(&self) {
        _ = self.client.shutdown(Shutdown::Both);
        let close = connection::Close { reply_code: REPLY_SUCCESS, ..connection::Close::default() };
        let frame = encode(0, AMQPClass::Connection(connection::AMQPMethod::Close(close)));
        _ = frame.and_then(|frame| (&self.broker).write_all(&frame));
    }

    fn drop_both_ends(&self) {
        _ = self.client.shutdown(Shutdown::Both);
        _ = self.broker.shutdown(Shutdown::Both);
    }
}

struct Shared {
    broker: SocketAddr,
    started: Instant,
    tap: Mutex<Tap>,
    connections: Mutex<BTreeMap<LinkId, Arc<Connection>>>,
    supervisor: Box<dyn Supervisor>,
    is_over: AtomicBool,
}

/// Dropping it closes its ports and its connections.
pub struct Proxy {
    shared: Arc<Shared>,
    ports: Vec<SocketAddr>,
}

impl Proxy {
    pub fn new(broker: SocketAddr, orders: Orders, supervisor: impl Supervisor + 'static) -> Proxy {
        let shared = Shared {
            broker,
            started: Instant::now(),
            tap: Mutex::new(Tap::new(orders)),
            connections: Mutex::default(),
            supervisor: Box::new(supervisor),
            is_over: AtomicBool::new(false),
        };
        Proxy { shared: Arc::new(shared), ports: Vec::new() }
    }

    /// Opens a port for one program.
    pub fn listen(&mut self, party: Party) -> io::Result<SocketAddr> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (address, shared) = (listener.local_addr()?, self.shared.clone());
        thread::Builder::new().spawn(move || {
            for client in listener.incoming().take_while(|_| !shared.is_over.load(Ordering::SeqCst)) {
                // To the program, a failure here is a connection that was refused.
                _ = client.and_then(|client| shared.connect(party, client));
            }
        })?;
        self.ports.push(address);
        Ok(address)
    }

    pub fn now(&self) -> Duration {
        self.shared.started.elapsed()
    }

    pub fn tap(&self) -> MutexGuard<'_, Tap> {
        self.shared.tap()
    }

    /// Ends the connections of a worker that has been stopped.
    pub fn hang_up(&self, worker: WorkerId) {
        let all = Vec::from_iter(self.shared.connections().values().cloned());
        all.iter().filter(|it| it.party == Party::Worker(worker)).for_each(|it| it.cut());
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.shared.is_over.store(true, Ordering::SeqCst);
        // Only a connection wakes a thread that is waiting for one.
        self.ports.iter().for_each(|port| _ = TcpStream::connect_timeout(port, CONNECT_TIMEOUT));
        self.shared.connections().values().for_each(|it| it.drop_both_ends());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    ToBroker,
    ToClient,
}

impl Shared {
    fn tap(&self) -> MutexGuard<'_, Tap> {
        let mut tap = self.tap.lock().expect("the tap does not panic");
        tap.set_time(self.started.elapsed());
        tap
    }

    fn connections(&self) -> MutexGuard<'_, BTreeMap<LinkId, Arc<Connection>>> {
        self.connections.lock().expect("nothing panics with this lock")
    }

    fn connect(self: &Arc<Shared>, party: Party, client: TcpStream) -> io::Result<()> {
        let broker = TcpStream::connect_timeout(&self.broker, CONNECT_TIMEOUT)?;
        client.set_nodelay(true)?;
        broker.set_nodelay(true)?;
        broker.set_write_timeout(Some(CONNECT_TIMEOUT))?;
        let (mut connections, connection) =
            (self.connections(), Arc::new(Connection { party, client, broker }));
        if connections.len() >= CONNECTIONS_MAX || self.is_over.load(Ordering::SeqCst) {
            return Err(ErrorKind::ConnectionRefused.into());
        }
        let link = self.tap().open(party);
        connections.insert(link, connection.clone());
        for direction in [Direction::ToBroker, Direction::ToClient] {
            let (shared, connection) = (self.clone(), connection.clone());
            thread::Builder::new().spawn(move || shared.serve(link, &connection, direction))?;
        }
        Ok(())
    }

    fn serve(&self, link: LinkId, connection: &Connection, direction: Direction) {
        _ = self.carry(link, connection, direction);
        let was_open = {
            let mut tap = self.tap();
            let was_open = tap.is_open(link);
            tap.close(link);
            was_open
        };
        match direction {
            Direction::ToClient => {
                connection.drop_both_ends();
                self.connections().remove(&link);
            }
            // The other thread reads on, as what the broker has already sent may be a delivery.
            Direction::ToBroker if was_open => _ = connection.broker.shutdown(Shutdown::Write),
            Direction::ToBroker => {}
        }
    }

    fn carry(&self, link: LinkId, connection: &Connection, direction: Direction) -> io::Result<()> {
        let (mut from, mut to) = match direction {
            Direction::ToBroker => (&connection.client, &connection.broker),
            Direction::ToClient => (&connection.broker, &connection.client),
        };
        let (mut assembler, mut chunk) = (Assembler::default(), vec![0; 1 << 16]);
        loop {
            match from.read(&mut chunk) {
                Ok(0) => return Ok(()),
                Ok(length) => assembler.push(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            }
            while let Some(command) = assembler.pop()? {
                let is_last = direction == Direction::ToClient
                    && matches!(
                        command.method,
                        Some(AMQPClass::Connection(connection::AMQPMethod::CloseOk(_)))
                    );
                let Step { forward, duty } = match direction {
                    Direction::ToBroker => self.tap().client_sent(link, command)?,
                    Direction::ToClient => self.tap().broker_sent(link, command)?,
                };
                // Before anything else, so that the kill lands at the same point in every repeat.
                if let Some(Duty::Kill(worker)) = duty {
                    self.supervisor.freeze(worker);
                }
                // An end that has gone is noticed by the thread that reads from it.
                _ = forward.map(|command| to.write_all(&command.bytes()));
                match duty {
                    Some(Duty::Cut) => connection.cut(),
                    Some(duty) => self.supervisor.take_on(duty),
                    None => {}
                }
                if is_last {
                    return Ok(());
                }
            }
        }
    }
}
