//! How much a kernel grows when its functions are inlined, and which of them to leave as calls.

use std::collections::HashMap;

use clbc_llvm::{Function, Value};

/// A kernel's functions, each after those that it calls.
pub struct Growth(Vec<Node>);

struct Node {
    name: String,
    instructions: usize,
    /// The callee of each call, but for recursive ones.
    calls: Vec<usize>,
    stays_a_call: bool,
}

impl Growth {
    /// It counts the functions that are defined now.
    pub fn of(root: Function) -> Self {
        let mut growth = Self(Vec::new());
        growth.add(root, &mut HashMap::new());
        growth
    }

    fn add<'m>(
        &mut self,
        function: Function<'m>,
        places: &mut HashMap<Value<'m>, Option<usize>>,
    ) -> Option<usize> {
        if let Some(&place) = places.get(&function.value()) {
            return place;
        }
        places.insert(function.value(), None);
        let code = function.instructions();
        let callees = code.iter().filter_map(|one| one.callee()).filter(|one| one.is_defined());
        let calls = callees.filter_map(|callee| self.add(callee, places)).collect();
        let place = Some(self.0.len());
        let (name, instructions) = (function.name(), code.len());
        self.0.push(Node { name, instructions, calls, stays_a_call: false });
        places.insert(function.value(), place);
        place
    }

    /// Leaves some functions as calls from the start.
    pub fn keep(&mut self, stays: impl Fn(&str) -> bool) {
        self.0.iter_mut().for_each(|node| node.stays_a_call = stays(&node.name));
    }

    /// Whether any stays a call.
    pub fn keeps_calls(&self) -> bool {
        self.0.iter().any(|node| node.stays_a_call)
    }

    /// The instructions of all copies of all functions.
    pub fn total(&self) -> usize {
        let all = self.0.iter().zip(self.copies());
        all.map(|(node, copies)| node.instructions.saturating_mul(copies))
            .fold(0, usize::saturating_add)
    }

    /// The names of the functions to leave as calls, among those that `may_stay`. The one that saves most goes first, until
    /// the [total](Self::total) is within the budget.
    pub fn fit_budget(mut self, budget: usize, may_stay: impl Fn(&str) -> bool) -> Vec<String> {
        let mut refused = vec![false; self.0.len()];
        while self.total() > budget {
            let saving = |(size, copies): (usize, usize)| size.saturating_mul(copies - 1);
            let savings = self.sizes().into_iter().zip(self.copies()).map(saving).enumerate();
            let useful =
                savings.filter(|&(index, saving)| saving > budget / 100 && !refused[index]);
            let Some((best, _)) = useful.max_by_key(|&(_, saving)| saving) else { break };
            refused[best] = !may_stay(&self.0[best].name);
            self.0[best].stays_a_call = !refused[best];
        }
        self.0.into_iter().filter(|node| node.stays_a_call).map(|node| node.name).collect()
    }

    /// Each function's instructions, with all that is inlined into it.
    fn sizes(&self) -> Vec<usize> {
        let mut sizes: Vec<usize> = Vec::new();
        for node in &self.0 {
            let inlined = node.calls.iter().filter(|&&callee| !self.0[callee].stays_a_call);
            let parts = inlined.map(|&callee| sizes[callee]);
            sizes.push(parts.fold(node.instructions, usize::saturating_add));
        }
        sizes
    }

    /// How often each function's body is in the result.
    fn copies(&self) -> Vec<usize> {
        let mut copies = vec![0_usize; self.0.len()];
        for (index, node) in self.0.iter().enumerate().rev() {
            if node.stays_a_call || index + 1 == self.0.len() {
                copies[index] = 1;
            }
            for &callee in &node.calls {
                copies[callee] = copies[callee].saturating_add(copies[index]);
            }
        }
        copies
    }
}
