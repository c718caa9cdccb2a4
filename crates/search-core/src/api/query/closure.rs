//! A user's closure, held so that it can be called through a shared reference.

use std::cell::RefCell;

pub trait Call<Argument> {
    type Output;

    fn call(&self, argument: &Argument) -> Self::Output;
}

/// A `FnMut`, for one thread. No call is made within another.
#[derive(Clone)]
pub struct Local<F>(pub RefCell<F>);

impl<F> Local<F> {
    #[inline]
    pub fn new(closure: F) -> Self {
        Self(RefCell::new(closure))
    }
}

impl<Argument, Output, F: FnMut(&Argument) -> Output> Call<Argument> for Local<F> {
    type Output = Output;

    #[inline]
    fn call(&self, argument: &Argument) -> Output {
        self.0.borrow_mut()(argument)
    }
}
