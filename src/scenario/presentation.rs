//! How a scenario is shown. Nothing here changes a run.

use super::record::{Shape, choice, field, record};

choice! {
    pub enum Theme {
        Host = "host", "As the page";
        Light = "light", "Light";
        Dark = "dark", "Dark";
    }
}

choice! {
    /// A part of the lab that an author can leave out.
    pub enum Panel {
        Settings = "settings", "Settings";
        Folders = "folders", "Folders";
        Ledger = "ledger", "Ledger";
        Actions = "actions", "Faults in this run";
        Route = "route", "Route";
        Finder = "finder", "Finder";
        Compare = "compare", "Compare";
        Code = "code", "Code";
        Text = "text", "Edit as text";
        Share = "share", "Share or embed";
    }
}

choice! {
    pub enum Chart {
        Confirms = "confirms", "Confirms against throughput";
        Window = "window", "Throughput over window size";
        Acks = "acks", "AMPS ack traffic";
        Storm = "storm", "The retry storm";
    }
}

choice! {
    /// What the finder tries to break.
    pub enum Promise {
        NoLoss = "no-loss", "No loss";
        NoDuplicates = "no-duplicates", "No duplicate work";
        NoStuck = "no-stuck", "Nothing stuck";
    }
}

record! {
    /// What the participants and messages are called.
    pub struct Names {
        publisher: String = "Publisher".into() => field("publisher", "Publisher", Shape::Text, "Its name."),
        broker: String = "Broker".into() => field("broker", "Broker", Shape::Text, "Its name."),
        consumer: String = "Consumer".into() => field("consumer", "Consumer", Shape::Text, "Its name."),
        database: String = "Database".into() => field("database", "Database", Shape::Text, "Its name."),
        messages: Vec<String> = Vec::new() => field("messages", "Messages", Shape::List,
            "Names for the first messages, in place of m1, m2 and so on."),
    }
}

impl Names {
    pub fn message(&self, id: u32) -> String {
        let named = (id as usize).checked_sub(1).and_then(|index| self.messages.get(index));
        named.cloned().unwrap_or_else(|| format!("m{id}"))
    }

    /// As in "m3" or "m3–m40".
    pub fn span(&self, first: u32, last: u32) -> String {
        if first == last {
            self.message(first)
        } else {
            format!("{}–{}", self.message(first), self.message(last))
        }
    }
}

record! {
    /// Which parts of the lab appear, and how it starts.
    pub struct View {
        controls: Option<Vec<String>> = None => field("controls", "Controls", Shape::List,
            "The settings to show, such as \"publisher.mandatory\". Omitted: all."),
        faults: Option<Vec<String>> = None => field("faults", "Buttons", Shape::List,
            "The actions that get a button. Omitted: all."),
        panels: Option<Vec<String>> = None => field("panels", "Panels", Shape::List,
            "The panels to show. Omitted: all."),
        autoplay: bool = true => field("autoplay", "Autoplay", Shape::Flag, "Plays once it is on screen."),
        theme: Theme = Theme::Host => field("theme", "Theme", Theme::SHAPE, "Light, dark or as the page around it."),
        fold: bool = true => field("fold", "Fold", Shape::Flag, "Folds the uneventful stretches of a long run."),
        quiz: bool = false => field("quiz", "Quiz", Shape::Flag, "Shows only the questions, until one offers a run."),
        chart: Option<Chart> = None => field("chart", "Chart", Chart::SHAPE, "Shows this chart in place of the lab."),
        compare: Option<Vec<String>> = None => field("compare", "Compare", Shape::List,
            "Shows a second set-up beside this one, with changes such as \"consumer.ack=never\"."),
    }
}

impl View {
    pub fn shows(&self, panel: Panel) -> bool {
        allows(&self.panels, panel.word())
    }
}

record! {
    /// What the finder looks for.
    pub struct Check {
        promises: Option<Vec<String>> = None => field("promises", "Promises", Shape::List,
            "Of no-loss, no-duplicates and no-stuck. Omitted: all."),
        faults: Option<Vec<String>> = None => field("faults", "Faults", Shape::List,
            "The kinds of fault to try. Omitted: all."),
    }
}

/// Whether a list that means "all" when omitted has this word.
pub fn allows(list: &Option<Vec<String>>, word: &str) -> bool {
    list.as_ref().is_none_or(|list| list.iter().any(|item| item == word))
}
