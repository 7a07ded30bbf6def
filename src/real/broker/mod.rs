//! The user's broker: its addresses, and a virtual host for each run.

mod management;
mod probe;

use std::cmp::Reverse;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::Mutex;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use url::Url;

pub use management::{Topology, Vhost};
pub use probe::Probe;

use super::Problem;
use management::Management;

const AMQP_PORT: u16 = 5672;
const MANAGEMENT_PORT: u16 = 15672;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const GREETING_TIMEOUT: Duration = Duration::from_secs(10);
/// For any one answer from the broker.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone)]
struct Login {
    user: String,
    password: String,
}

impl Login {
    fn of(url: &Url) -> Option<Login> {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (user, password) = (decoded(url.username()), decoded(url.password().unwrap_or_default()));
        (!user.is_empty()).then_some(Login { user, password })
    }
}

/// The two URLs, checked. Nothing has been asked of the broker yet.
pub struct Addresses {
    amqp: Url,
    management: Url,
}

impl Addresses {
    /// With no `management`, it is the usual port on the broker's host.
    pub fn parse(amqp: &str, management: Option<&str>) -> Result<Addresses, Problem> {
        let parse = |text: &str, scheme: &str, problem: Problem| match Url::parse(text.trim()) {
            Ok(url) if url.scheme() == format!("{scheme}s") => Err(Problem::Tls),
            // An @ further on is the rest of a login with a character that was not escaped.
            Ok(url)
                if url.scheme() == scheme
                    && url.has_host()
                    && !url[url::Position::BeforePath..].contains('@') =>
            {
                Ok(url)
            }
            _ => Err(problem),
        };
        let mut amqp = parse(amqp, "amqp", Problem::BadBrokerUrl)?;
        if amqp.username().is_empty() {
            _ = (amqp.set_username("guest"), amqp.set_password(Some("guest")));
        }
        let usual = format!("http://{}:{MANAGEMENT_PORT}", amqp.host_str().unwrap_or_default());
        Ok(Addresses {
            management: parse(management.unwrap_or(&usual), "http", Problem::BadManagementUrl)?,
            amqp,
        })
    }

    /// Text that a program has printed, without the passwords.
    pub fn redact(&self, text: &str) -> String {
        let spellings = |url: &Url| [url.password().map(String::from), Login::of(url).map(|it| it.password)];
        let mut passwords =
            Vec::from_iter([&self.amqp, &self.management].into_iter().flat_map(spellings).flatten());
        // One password can be a part of the other, whose rest would then show.
        passwords.sort_by_key(|it| Reverse(it.len()));
        passwords
            .into_iter()
            .filter(|it| !it.is_empty())
            .fold(text.to_owned(), |text, it| text.replace(&it, "***"))
    }
}

pub struct Broker {
    pub address: SocketAddr,
    /// As in "4.2.5".
    pub version: String,
    url: Url,
    login: Login,
    management: Management,
    /// The virtual hosts that could not be deleted.
    left_behind: Mutex<Vec<String>>,
}

impl Broker {
    /// Logs in at both addresses, and changes nothing.
    pub fn reach(Addresses { amqp, management }: &Addresses, timeout: Duration) -> Result<Broker, Problem> {
        let host = format!("{}:{}", amqp.host_str().unwrap_or_default(), amqp.port().unwrap_or(AMQP_PORT));
        let silent = |cause: String| Problem::NoBroker { address: host.clone(), cause };
        let mut stream = Err(std::io::ErrorKind::AddrNotAvailable.into());
        for address in host.to_socket_addrs().map_err(|error| silent(error.to_string()))? {
            stream = stream.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
        }
        let stream = stream.map_err(|error| silent(error.to_string()))?;
        let (address, login) = (stream.peer_addr()?, Login::of(amqp).ok_or(Problem::BadBrokerUrl)?);
        Probe::log_in(stream, &login, timeout.min(GREETING_TIMEOUT)).map_err(|problem| match problem {
            Problem::BrokerLost(cause) => silent(cause),
            problem => problem,
        })?;
        let management = Management::new(management, &Login::of(management).unwrap_or_else(|| login.clone()));
        let version = management.version()?;
        Ok(Broker { address, version, url: amqp.clone(), login, management, left_behind: Mutex::default() })
    }

    /// What a program gets as `AMQP_URL`.
    pub fn url_through(&self, proxy: SocketAddr, vhost: &str) -> String {
        let mut url = self.url.clone();
        _ = (url.set_ip_host(proxy.ip()), url.set_port(Some(proxy.port())));
        url.set_path(&format!("/{vhost}"));
        url.into()
    }

    pub fn left_behind(&self) -> Vec<String> {
        self.left_behind.lock().expect("nothing panics with this lock").clone()
    }
}
