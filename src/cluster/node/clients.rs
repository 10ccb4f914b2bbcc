//! The commands by which scripts wait for a Service, and the connection of a database client.

use super::http;
use super::network::{Connection, connect, has_ready_pod, service_at};
use crate::cluster::Cluster;
use crate::cluster::script::Reply;
use crate::manifest::Key;
use crate::manifest::views::Service;

/// Gives the value of a variable, if it is known.
type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

struct Address {
    host: String,
    /// `None` if the name is only looked up.
    port: Option<u64>,
}

/// The value of `-h HOST`, `-hHOST`, `--host HOST` or `--host=HOST`.
fn option<'a>(arguments: &[&'a str], short: &str, long: &str) -> Option<&'a str> {
    arguments.iter().enumerate().find_map(|(index, word)| match *word == short || *word == long {
        true => arguments.get(index + 1).copied(),
        false => word.strip_prefix(long).and_then(|rest| rest.strip_prefix('=')).or(word.strip_prefix(short)),
    })
}

/// The words that are neither flags nor the values of `with_value`.
fn operands<'a>(arguments: &[&'a str], with_value: &[char]) -> Vec<&'a str> {
    let takes_value = |word: &str| word.starts_with('-') && word.ends_with(with_value);
    let is_operand = |(index, word): &(usize, &&str)| {
        !word.starts_with('-') && !index.checked_sub(1).is_some_and(|last| takes_value(arguments[last]))
    };
    arguments.iter().enumerate().filter(is_operand).map(|(_, word)| *word).collect()
}

fn address(command: &str, arguments: &[&str], environment: Environment) -> Option<Address> {
    let from_options = |port_flag: &str, variables: [&str; 2], usual: u64| {
        let host = option(arguments, "-h", "--host").map(str::to_owned).or_else(|| environment(variables[0]))?;
        let port = option(arguments, port_flag, "--port").map(str::to_owned).or_else(|| environment(variables[1]));
        Some(Address { host, port: Some(port.map_or(Some(usual), |port| port.parse().ok())?) })
    };
    match (command, &operands(arguments, &['w'])[..]) {
        ("pg_isready" | "psql", _) => from_options("-p", ["PGHOST", "PGPORT"], 5432),
        ("mysql" | "mysqladmin", _) => from_options("-P", ["MYSQL_HOST", "MYSQL_TCP_PORT"], 3306),
        ("redis-cli", _) => from_options("-p", ["", ""], 6379),
        ("nc" | "ncat" | "netcat", [host, port]) => {
            Some(Address { host: (*host).into(), port: Some(port.parse().ok()?) })
        }
        ("nslookup" | "host", [host]) | ("getent", ["hosts", host]) => {
            Some(Address { host: (*host).into(), port: None })
        }
        _ => None,
    }
}

/// The host that a command would connect to or look up.
pub fn host_called(command: &str, arguments: &[&str], environment: Environment) -> Option<String> {
    match command {
        "curl" | "wget" => http::host_in(command, arguments).map(str::to_owned),
        _ => address(command, arguments, environment).map(|address| address.host),
    }
}

pub(super) struct Call<'a> {
    command: &'a str,
    arguments: &'a [&'a str],
    address: Address,
}

impl<'a> Call<'a> {
    pub fn parse(command: &'a str, arguments: &'a [&'a str], environment: Environment) -> Option<Self> {
        Some(Self { command, arguments, address: address(command, arguments, environment)? })
    }

    /// For a command that only asks whether the other side is there. `None` if it is not understood.
    pub fn ping(&self, cluster: &mut Cluster, pod: &Key) -> Option<Reply> {
        let Address { host, port } = &self.address;
        let service = service_at(cluster, pod, host)?;
        let Some(port) = port else { return Some(look_up(cluster, &service, host)) };
        if let Some(failure) = self.failure(connect(cluster, &service, *port)?) {
            return Some(failure);
        }
        let is_ping = self.arguments.iter().any(|word| word.eq_ignore_ascii_case("ping"));
        match self.command {
            "pg_isready" => Some(Reply::printing(format!("{host}:{port} - accepting connections"))),
            "mysqladmin" if is_ping => Some(Reply::printing("mysqld is alive".into())),
            "redis-cli" if is_ping => Some(Reply::printing("PONG".into())),
            "nc" | "ncat" | "netcat" => Some(Reply::opaque()),
            _ => None,
        }
    }

    /// How a database client fails, if its host is a Service of the files and does not answer.
    pub fn failure_to_connect(&self, cluster: &mut Cluster, pod: &Key) -> Option<Reply> {
        let is_ours = |cluster: &Cluster, key: &Key| {
            cluster.get(key).or(cluster.definition_of(key)).is_some() || cluster.planned_services.contains(key)
        };
        let service = service_at(cluster, pod, &self.address.host).filter(|service| is_ours(cluster, service))?;
        self.failure(connect(cluster, &service, self.address.port?)?)
    }

    fn failure(&self, connection: Connection) -> Option<Reply> {
        let Address { host, port } = &self.address;
        let port = port.unwrap_or_default();
        let is_unknown = match connection {
            Connection::Open(_) => return None,
            Connection::NoSuchHost => true,
            Connection::Refused => false,
        };
        Some(match (self.command, is_unknown) {
            ("pg_isready", _) => Reply { exit: 2, ..Reply::printing(format!("{host}:{port} - no response")) },
            ("psql", true) => {
                Reply::failing(2, format!("psql: error: could not translate host name \"{host}\" to address"))
            }
            ("psql", false) => Reply::failing(
                2,
                format!("psql: error: connection to server at \"{host}\", port {port} failed: Connection refused"),
            ),
            ("mysql", true) => {
                Reply::failing(1, format!("ERROR 2005 (HY000): Unknown MySQL server host '{host}' (-2)"))
            }
            ("mysql", false) => {
                Reply::failing(1, format!("ERROR 2003 (HY000): Can't connect to MySQL server on '{host}:{port}' (111)"))
            }
            ("mysqladmin", _) => Reply::failing(1, format!("mysqladmin: connect to server at '{host}' failed")),
            ("redis-cli", true) => {
                Reply::failing(1, format!("Could not connect to Redis at {host}:{port}: Name or service not known"))
            }
            ("redis-cli", false) => {
                Reply::failing(1, format!("Could not connect to Redis at {host}:{port}: Connection refused"))
            }
            (_, true) => Reply::failing(1, format!("nc: bad address '{host}'")),
            (_, false) => Reply::failing(1, String::new()),
        })
    }
}

/// A Service has its name at once, unless it is headless: then its ready pods are all that the name stands for.
fn look_up(cluster: &Cluster, service: &Key, host: &str) -> Reply {
    match cluster.get(service).map(Service) {
        Some(found) if found.cluster_ip() != "None" || has_ready_pod(cluster, service) => Reply::opaque(),
        _ => Reply::failing(1, format!("** server can't find {host}: NXDOMAIN")),
    }
}
