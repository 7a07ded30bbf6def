//! The panels for handing work in, and for marking it.

mod grade;
mod hand_in;

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use crate::job::Job;
use crate::ui::slice::{self, use_slice};
pub use grade::Grade;
pub use hand_in::HandInPanel;

/// Works at a job in slices, and starts another when `input` changes. `None` until it has its result.
#[hook]
fn use_job<I, T, F>(input: I, start: F) -> Option<Rc<T>>
where
    I: PartialEq + 'static,
    T: 'static,
    F: FnOnce(&I) -> Job<T>,
{
    let (work, redraw) = (use_memo(input, |input| RefCell::new((start(input), None))), use_force_update());
    let result = work.borrow().1.clone();
    let next_slice = Callback::from(move |()| {
        let result = work.borrow_mut().0.advance(&slice::start());
        work.borrow_mut().1 = result.map(Rc::new);
        redraw.force_update();
    });
    use_slice(result.is_none().then_some(next_slice));
    result
}
