//! Taking connections.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::middleware::{self, Next};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;

use super::answer::{Answer, Refusal};
use super::lobby::Lobby;
use super::request::LONGEST_WAIT;
use super::routes::routes;
use super::site::{PublicOrigin, Site};
use crate::error::{Error, Result};
use crate::run::Job;

/// For stories, hints and the one review.
const WORKING_THREADS: usize = 16;
/// The connections that may wait to be taken, as when every table's client starts at once.
const BACKLOG: u32 = 2048;
const PAUSE_WHEN_FULL: Duration = Duration::from_millis(50);
const PAUSE_BETWEEN_WARNINGS: Duration = Duration::from_secs(60);

/// A server that has its port.
pub(crate) struct Server {
    pub address: SocketAddr,
    runtime: Runtime,
    listener: TcpListener,
}

impl Server {
    pub(crate) fn bind(address: SocketAddr) -> Result<Self> {
        #[cfg(unix)]
        allow_more_open_files();
        let runtime = start_runtime()?;
        let listener = runtime.block_on(listen(address)).map_err(|error| Error::from(error).at(address))?;
        Ok(Self { address: listener.local_addr()?, runtime, listener })
    }

    /// Answers requests until the program is ended.
    pub(crate) fn run(self, lobby: Arc<Lobby>, public: Option<PublicOrigin>, job: &Job) -> ! {
        let site = Arc::new(Site { is_on_loopback: self.address.ip().is_loopback(), public });
        let router = routes(lobby).layer(middleware::from_fn_with_state(site, admit));
        let mut next_warning = Instant::now();
        loop {
            match self.runtime.block_on(self.listener.accept()) {
                Ok((stream, _)) => drop(self.runtime.spawn(converse(stream, router.clone()))),
                // The client gave up while it waited.
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    if Instant::now() >= next_warning {
                        next_warning = Instant::now() + PAUSE_BETWEEN_WARNINGS;
                        let cause = Error::from(error).at("a connection could not be accepted");
                        job.warn(cause.with_advice("new ones wait until others close, so raise `ulimit -n`"));
                    }
                    self.runtime.block_on(async { tokio::time::sleep(PAUSE_WHEN_FULL).await });
                }
            }
        }
    }
}

/// Each connection and each bot takes descriptors, and many systems start a program with only 256 or 1,024.
#[cfg(unix)]
fn allow_more_open_files() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    // The first is ample for 1,000 tables. Some versions of macOS refuse more than the second, whatever their hard limit.
    const WANTED: [u64; 2] = [65_536, 10_240];
    let Rlimit { current: Some(current), maximum } = getrlimit(Resource::Nofile) else { return };
    for wanted in WANTED {
        let raised = wanted.min(maximum.unwrap_or(u64::MAX)).max(current);
        if setrlimit(Resource::Nofile, Rlimit { current: Some(raised), maximum }).is_ok() {
            return;
        }
    }
}

fn start_runtime() -> io::Result<Runtime> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(WORKING_THREADS)
        .thread_keep_alive(Duration::MAX)
        .build()?;
    // Tokio panics if it has no working thread and the system gives it none. So one is started now, and stays.
    drop(runtime.spawn_blocking(|| {}));
    Ok(runtime)
}

async fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // On Windows this would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

async fn converse(stream: TcpStream, router: Router) {
    let _ = stream.set_nodelay(true);
    let mut connection = hyper::server::conn::http1::Builder::new();
    connection.timer(TokioTimer::new()).header_read_timeout(LONGEST_WAIT);
    // A client that goes away harms only itself.
    let _ = connection.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).await;
}

/// Every request passes through this on the way to its route.
async fn admit(State(site): State<Arc<Site>>, request: Request, route: Next) -> Result<Answer, Refusal> {
    site.refuse_others(request.headers())?;
    if request.method() != Method::POST {
        return Ok(route.run(request).await);
    }
    // A task of its own is finished even if the client goes away, so no change is left half made.
    tokio::spawn(route.run(request)).await.map_err(Refusal::internal)
}
