//! Cutting a job into shards, and joining their results into what the job itself would give.
//!
//! The Python package `kibitzer.cluster` has the shards run on Dask. Each is the ordinary command on a part of the work.

mod finished;
mod join;
mod link;
mod plan;

pub(crate) use finished::ShardReport;
pub(crate) use join::Cluster;
pub(crate) use link::{Link, Scheduling};
pub(crate) use plan::Planner;
