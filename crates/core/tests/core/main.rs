//! The kernel against the oracle, the laws of games and known values. One module a topic.

mod canonical;
mod chance;
mod days;
mod deep;
mod disguises;
mod explain;
mod forms;
mod group;
mod infinitesimals;
mod large_stars;
mod limits;
mod notation;
mod number_tree;
mod numbers;
mod ordinal_numbers;
mod outcomes;
mod pools;
mod print_order;
mod products;
mod reader;
mod support;
mod tables;
mod temperature;
mod tied_stops;
mod transplant;
mod up_star;
