//! RabbitMQ's HTTP API. Every request that changes anything names a virtual host that this process has made.

use base64ct::{Base64, Encoding};
use serde_json::{Map, Value, json};
use ureq::Agent;
use ureq::http::{Method, Request, StatusCode};
use url::Url;

use super::{ANSWER_TIMEOUT, Broker, CONNECT_TIMEOUT, Login};
use crate::import::Definitions;
use crate::real::Problem;

const VHOST_PREFIX: &str = "acklab-test-";
const DELETE_TRIES: u32 = 3;

pub struct Management {
    agent: Agent,
    /// Without a login.
    root: Url,
    user: String,
    authorization: String,
}

impl Management {
    pub(super) fn new(url: &Url, Login { user, password }: &Login) -> Management {
        let mut root = url.clone();
        _ = (root.set_username(""), root.set_password(None));
        let path = url.path().trim_end_matches('/');
        root.set_path(path.strip_suffix("/api").unwrap_or(path));
        root.set_query(None);
        root.set_fragment(None);
        // The password goes to this address, and to no web proxy or redirect.
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .max_idle_connections(0)
            .http_status_as_error(false)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(ANSWER_TIMEOUT));
        let authorization =
            format!("Basic {}", Base64::encode_string(format!("{user}:{password}").as_bytes()));
        Management { agent: config.build().into(), root, user: user.clone(), authorization }
    }

    fn silent(&self, cause: impl ToString) -> Problem {
        Problem::NoManagement { address: self.root.to_string(), cause: cause.to_string() }
    }

    /// A status of 404 is an answer, and not an error.
    fn request(&self, method: Method, path: &[&str], body: &Value) -> Result<(StatusCode, Value), Problem> {
        let mut url = self.root.clone();
        url.path_segments_mut().expect("it has a host").pop_if_empty().push("api").extend(path);
        let request = Request::builder()
            .method(&method)
            .uri(url.as_str())
            .header("Authorization", &self.authorization)
            .header("Content-Type", "application/json");
        let response = match body {
            Value::Null => request.body(()).map(|request| self.agent.run(request)),
            _ => request.body(body.to_string()).map(|request| self.agent.run(request)),
        };
        let request = format!("{method} /api/{}", path[0]);
        let mut response = response.map_err(|error| self.silent(error))?.map_err(|error| match error {
            ureq::Error::Timeout(_) if method != Method::GET => {
                Problem::NoAnswer { request: request.clone() }
            }
            error => self.silent(error),
        })?;
        let text = response.body_mut().read_to_vec().map_err(|error| self.silent(error))?;
        let (status, answer) = (response.status(), serde_json::from_slice(&text).unwrap_or(Value::Null));
        match status {
            _ if status.is_success() || status == StatusCode::NOT_FOUND => Ok((status, answer)),
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
                Err(Problem::NotAdministrator { user: self.user.clone() })
            }
            _ => Err(Problem::Refused {
                request,
                cause: Vec::from_iter(
                    answer["reason"].as_str().unwrap_or(status.as_str()).split_whitespace(),
                )
                .join(" "),
            }),
        }
    }

    fn get(&self, path: &[&str]) -> Result<Value, Problem> {
        Ok(self.request(Method::GET, path, &Value::Null)?.1)
    }

    pub(super) fn version(&self) -> Result<String, Problem> {
        let (status, overview) = self.request(Method::GET, &["overview"], &Value::Null)?;
        let version = overview["rabbitmq_version"].as_str().map(String::from);
        version.ok_or_else(|| self.silent(format!("GET /api/overview: {status}")))
    }
}

/// The exchanges, queues, bindings and policies of one virtual host of an export.
#[derive(Clone, Debug, Default)]
pub struct Topology {
    definitions: Map<String, Value>,
    default_queue_type: Option<String>,
}

impl Topology {
    /// Users and permissions are left out. So are shovels and federation links, which would reach other brokers.
    pub fn of_export(text: &str, vhost: Option<&str>) -> Result<Topology, String> {
        let parsed = Definitions::parse(text)?;
        let vhost = parsed.choose_vhost(vhost, None)?.taken;
        let export: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let unnamed = export["original_vhost_name"].as_str().unwrap_or("/");
        let is_wanted = |entry: &&Value| {
            entry["vhost"].as_str().unwrap_or(unnamed) == vhost
                && entry.get("component").is_none_or(|it| it == "operator_policy")
        };
        let entries = |kind: &str| {
            let mut entries =
                Vec::from_iter(export[kind].as_array().into_iter().flatten().filter(is_wanted).cloned());
            entries.iter_mut().filter_map(Value::as_object_mut).for_each(|entry| _ = entry.remove("vhost"));
            (kind.to_owned(), Value::Array(entries))
        };
        let kinds = ["exchanges", "queues", "bindings", "policies", "parameters"];
        let default_queue_type = parsed.default_queue_type(&vhost).map(String::from);
        Ok(Topology { definitions: kinds.into_iter().map(entries).collect(), default_queue_type })
    }
}

/// A virtual host of one run's own. Dropping it deletes it.
pub struct Vhost<'a> {
    pub name: String,
    pub(super) broker: &'a Broker,
}

impl<'a> Vhost<'a> {
    pub fn create(broker: &'a Broker, topology: Option<&Topology>) -> Result<Vhost<'a>, Problem> {
        let (api, name) = (&broker.management, format!("{VHOST_PREFIX}{:016x}", fastrand::u64(..)));
        let refused =
            |cause: &str| Problem::Refused { request: "PUT /api/vhosts".into(), cause: cause.into() };
        if api.request(Method::GET, &["vhosts", &name], &Value::Null)?.0 != StatusCode::NOT_FOUND {
            return Err(refused("the name is taken"));
        }
        // It is ours from here on, even if no answer comes to the request that makes it.
        let vhost = Vhost { name, broker };
        let mut settings = json!({ "description": "One run of acklab test" });
        if let Some(kind) = topology.and_then(|it| it.default_queue_type.as_deref()) {
            settings["default_queue_type"] = kind.into();
        }
        api.request(Method::PUT, &["vhosts", &vhost.name], &settings)?;
        let rights = json!({ "configure": ".*", "write": ".*", "read": ".*" });
        api.request(Method::PUT, &["permissions", &vhost.name, &broker.login.user], &rights)?;
        if let Some(Topology { definitions, .. }) = topology {
            api.request(Method::POST, &["definitions", &vhost.name], &definitions.clone().into())?;
        }
        Ok(vhost)
    }

    pub fn queues(&self) -> Result<Vec<String>, Problem> {
        let queues = self.broker.management.get(&["queues", &self.name])?;
        Ok(queues
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|it| it["name"].as_str().map(String::from))
            .collect())
    }

    /// Whether an exchange has an alternate, by an argument or by a policy.
    pub fn has_alternate(&self, exchange: &str) -> Result<bool, Problem> {
        if exchange.is_empty() {
            return Ok(false);
        }
        let api = &self.broker.management;
        let exchange = api.get(&["exchanges", &self.name, exchange])?;
        let policy = exchange["policy"].as_str().map(|policy| api.get(&["policies", &self.name, policy]));
        let policy = policy.transpose()?.unwrap_or_default();
        Ok([&exchange["arguments"], &policy["definition"]]
            .iter()
            .any(|it| it.get("alternate-exchange").is_some()))
    }
}

impl Drop for Vhost<'_> {
    fn drop(&mut self) {
        let delete = || self.broker.management.request(Method::DELETE, &["vhosts", &self.name], &Value::Null);
        if !(0..DELETE_TRIES).any(|_| delete().is_ok()) {
            self.broker.left_behind.lock().expect("nothing panics with this lock").push(self.name.clone());
        }
    }
}
