//! What a real system of this shape can do that the simulator cannot, so that no verdict covers it.

use super::Review;
use crate::say;
use crate::scenario::{ExchangeType, Feature};
use crate::words::{ids, listed};

impl Review {
    pub fn unmodelled(&self) -> Vec<String> {
        let (scenario, kind) = (&self.scenario, self.scenario.broker.kind);
        let own = ids::unmodelled_broker.on(kind.word());
        let mut sentences = Vec::from_iter(own.attributes.iter().map(|part| own.attribute(part).to_owned()));
        let simplified = scenario.exchanges.iter().filter(|exchange| {
            exchange.real_type.is_some()
                || exchange.bindings_left_out > 0
                || exchange.kind == ExchangeType::Headers
        });
        let simplified = Vec::from_iter(simplified.map(|exchange| exchange.name.as_str()));
        let of_the_design = [
            (!scenario.is_cluster()).then(|| say!(unmodelled_one_node)),
            scenario.is_cluster().then(|| say!(unmodelled_leaders)),
            scenario.is_cluster().then(|| say!(unmodelled_partitions)),
            (kind.has(Feature::Routing) && !simplified.is_empty())
                .then(|| say!(unmodelled_exchanges, exchanges = listed(&simplified))),
            scenario.has_services().then(|| say!(unmodelled_services)),
            scenario.has_services().then(|| say!(unmodelled_relay)),
            (!scenario.apis.is_empty()).then(|| say!(unmodelled_apis)),
            scenario.publisher.keys.is_empty().then(|| say!(unmodelled_order)),
            Some(say!(unmodelled_storage)),
            Some(say!(unmodelled_code)),
        ];
        sentences.extend(of_the_design.into_iter().flatten());
        sentences
    }
}
