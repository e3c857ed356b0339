//! Damaged PBN and LIN files.
