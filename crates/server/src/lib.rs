//! The learner over HTTP.
