//! Taking connections.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpSocket, TcpStream};

use super::answer::{Answer, Refusal};
use super::guard::refuse_other_sites;
use super::lobby::Lobby;
use super::routes::{LONGEST_WAIT, route};
use crate::error::{Error, Result};

/// For stories, hints and the one review.
const WORKING_THREADS: usize = 16;
/// The connections that may wait to be taken, as when every table's client starts at once.
const BACKLOG: u32 = 2048;
const PAUSE_WHEN_FULL: Duration = Duration::from_millis(50);

/// A server that has its port.
pub(crate) struct Server {
    pub address: SocketAddr,
    runtime: tokio::runtime::Runtime,
    listener: tokio::net::TcpListener,
}

impl Server {
    pub(crate) fn bind(address: SocketAddr) -> Result<Self> {
        let bind = || -> std::io::Result<Self> {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .max_blocking_threads(WORKING_THREADS)
                .build()?;
            let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
            // On Windows this would let two servers share a port.
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(address)?;
            let listener = runtime.block_on(async { socket.listen(BACKLOG) })?;
            Ok(Self { address: listener.local_addr()?, runtime, listener })
        };
        bind().map_err(|error| Error::from(error).at(address))
    }

    /// Answers requests until the program is ended.
    pub(crate) fn run(self, lobby: Arc<Lobby>) -> ! {
        let is_on_loopback = self.address.ip().is_loopback();
        loop {
            match self.runtime.block_on(self.listener.accept()) {
                Ok((stream, _)) => {
                    drop(self.runtime.spawn(converse(stream, Arc::clone(&lobby), is_on_loopback)))
                }
                // The system has no descriptor left until some connection closes.
                Err(_) => self.runtime.block_on(async { tokio::time::sleep(PAUSE_WHEN_FULL).await }),
            }
        }
    }
}

async fn converse(stream: TcpStream, lobby: Arc<Lobby>, is_on_loopback: bool) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| respond(request, Arc::clone(&lobby), is_on_loopback));
    let mut connection = hyper::server::conn::http1::Builder::new();
    connection.timer(TokioTimer::new()).header_read_timeout(LONGEST_WAIT);
    // A client that goes away harms only itself.
    let _ = connection.serve_connection(TokioIo::new(stream), service).await;
}

async fn respond(
    request: hyper::Request<Incoming>,
    lobby: Arc<Lobby>,
    is_on_loopback: bool,
) -> Result<Answer, Infallible> {
    let may_change_a_table = request.method() == hyper::Method::POST;
    let work = async move {
        refuse_other_sites(request.headers(), is_on_loopback)?;
        route(&lobby, request).await
    };
    // A task of its own is finished even if the client goes away, so no change is left half made.
    let outcome = if may_change_a_table {
        tokio::spawn(work).await.map_err(Refusal::internal).flatten()
    } else {
        work.await
    };
    Ok(outcome.unwrap_or_else(Refusal::into_answer))
}
