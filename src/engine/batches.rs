//! Work on several threads whose results come out in order.
//!
//! There is no thread for reading or writing. Each worker takes its own batch, so the data is in its
//! own cache, and whichever finishes the batch that is due hands over all that are ready.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::error::Result;

/// Whether more batches are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Stop,
}

/// The four things that [`in_order`] calls. `take` and `deliver` run in order and one at a time.
pub(crate) struct Stages<Start, Take, Work, Deliver> {
    /// Makes a thread's own state.
    pub start: Start,
    pub take: Take,
    pub work: Work,
    pub deliver: Deliver,
}

struct Queue<Done> {
    /// From the batch that is due on, with a gap for each that is not done.
    ready: VecDeque<Option<Done>>,
    /// Batches that workers have been allowed to take.
    admitted: u64,
    delivered: u64,
    delivering: bool,
    /// Set when no more batches are wanted.
    outcome: Option<Result<()>>,
}

struct Shared<Done> {
    queue: Mutex<Queue<Done>>,
    room: Condvar,
    /// The most batches between taking and delivery, which bounds memory.
    window: u64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<Done> Shared<Done> {
    fn is_full(&self, queue: &Queue<Done>) -> bool {
        queue.admitted - queue.delivered >= self.window
    }

    fn admit(&self) -> bool {
        let full = |queue: &mut Queue<Done>| queue.outcome.is_none() && self.is_full(queue);
        let mut queue = self.room.wait_while(lock(&self.queue), full).unwrap_or_else(PoisonError::into_inner);
        queue.admitted += 1;
        queue.outcome.is_none()
    }

    fn hand_over(&self, number: u64, done: Done, deliver: &Mutex<impl FnMut(Done) -> Result<Flow>>) {
        let mut queue = lock(&self.queue);
        let place = (number - queue.delivered) as usize;
        while queue.ready.len() <= place {
            queue.ready.push_back(None);
        }
        queue.ready[place] = Some(done);
        if queue.delivering {
            return;
        }
        queue.delivering = true;
        while queue.outcome.is_none() {
            let Some(done) = queue.ready.front_mut().and_then(Option::take) else { break };
            drop(queue);
            let flow = lock(deliver)(done);
            queue = lock(&self.queue);
            // Waking costs a call to the system, and nobody waits unless the window is full.
            if self.is_full(&queue) {
                self.room.notify_all();
            }
            queue.ready.pop_front();
            queue.delivered += 1;
            if flow != Ok(Flow::Continue) {
                queue.outcome = Some(flow.map(drop));
            }
        }
        queue.delivering = false;
    }
}

/// Frees the other workers when one leaves, which also happens if it panics.
struct Leaving<'a, Done>(&'a Shared<Done>);

impl<Done> Drop for Leaving<'_, Done> {
    fn drop(&mut self) {
        let mut queue = lock(&self.0.queue);
        queue.admitted -= 1;
        if std::thread::panicking() {
            queue.outcome = Some(Ok(()));
        }
        self.0.room.notify_all();
    }
}

/// Takes batches until there are none, works on up to `jobs` at once, and delivers them in order.
pub(crate) fn in_order<State, Task, Done: Send>(
    jobs: usize,
    stages: Stages<
        impl Fn() -> State + Sync,
        impl FnMut(&mut State) -> Option<Task> + Send,
        impl Fn(&mut State, Task) -> Done + Sync,
        impl FnMut(Done) -> Result<Flow> + Send,
    >,
) -> Result<()> {
    in_order_ahead(jobs, 2 * jobs, stages)
}

/// The same for batches of very uneven length: up to `window` of them may wait for a slow one.
pub(crate) fn in_order_ahead<State, Task, Done: Send>(
    jobs: usize,
    window: usize,
    stages: Stages<
        impl Fn() -> State + Sync,
        impl FnMut(&mut State) -> Option<Task> + Send,
        impl Fn(&mut State, Task) -> Done + Sync,
        impl FnMut(Done) -> Result<Flow> + Send,
    >,
) -> Result<()> {
    let Stages { start, take, work, deliver } = stages;
    // A batch gets its number under the lock under which it is taken.
    let source = Mutex::new((take, 0..));
    let deliver = Mutex::new(deliver);
    let queue = Queue { ready: VecDeque::new(), admitted: 0, delivered: 0, delivering: false, outcome: None };
    let shared = Shared { queue: Mutex::new(queue), room: Condvar::new(), window: window as u64 };
    let worker = || {
        let mut state = start();
        let _leaving = Leaving(&shared);
        while shared.admit() {
            let taken = {
                let (take, numbers) = &mut *lock(&source);
                take(&mut state).and_then(|task| Some((numbers.next()?, task)))
            };
            let Some((number, task)) = taken else { break };
            shared.hand_over(number, work(&mut state, task), &deliver);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..jobs {
            // If the system has no more threads to give, the work is done with those there are.
            if std::thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
    lock(&shared.queue).outcome.take().unwrap_or(Ok(()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;

    fn squares(jobs: usize, at_500: Result<Flow>) -> (Result<()>, Vec<u64>) {
        let mut numbers = 0..1000_u64;
        let mut delivered = Vec::new();
        let stages = Stages {
            start: || (),
            take: |(): &mut ()| numbers.next(),
            work: |(): &mut (), number: u64| {
                (0..number % 7).for_each(|_| std::thread::yield_now());
                number * number
            },
            deliver: |square| {
                delivered.push(square);
                if delivered.len() == 500 { at_500.clone() } else { Ok(Flow::Continue) }
            },
        };
        (in_order(jobs, stages), delivered)
    }

    #[test]
    fn results_keep_their_order_and_stop_when_told() {
        let expected: Vec<u64> = (0..1000).map(|number| number * number).collect();
        for jobs in [1, 2, 7, 30] {
            assert_eq!(squares(jobs, Ok(Flow::Continue)), (Ok(()), expected.clone()));
            assert_eq!(squares(jobs, Ok(Flow::Stop)), (Ok(()), expected[..500].to_vec()));
            assert_eq!(
                squares(jobs, Err(Error::new("full"))),
                (Err(Error::new("full")), expected[..500].to_vec())
            );
        }
    }
}
