//! Reads the text of a grammar.

use std::collections::HashMap;

use super::rules::{Choice, Grammar, Keep, Node, Rule, Use, Word};
use super::{Fact, Value, starts};

const MARKS: [char; 8] = ['(', ')', '[', ']', '|', '<', '{', '~'];

/// A rule before its lines are read.
struct Draft {
    rule: Rule,
    lines: Vec<&'static str>,
}

struct Reader<'a> {
    rest: &'static str,
    places: &'a HashMap<&'static str, usize>,
    words: &'a mut HashMap<String, Word>,
    as_compared: fn(&str) -> Vec<String>,
}

impl Grammar {
    /// `as_compared` brings the words of a rule into the form that those of a sentence have.
    pub fn read(files: &[&'static str], as_compared: fn(&str) -> Vec<String>) -> Result<Self, String> {
        let drafts: Vec<Draft> = files.iter().flat_map(|text| drafts(text)).collect();
        let (mut places, mut words) = (HashMap::new(), HashMap::new());
        for (place, draft) in drafts.iter().enumerate() {
            if places.insert(draft.rule.name, place).is_some() {
                return Err(format!("there are two rules called {}", draft.rule.name));
            }
        }
        let kinds: Vec<Option<&str>> = drafts.iter().map(|draft| draft.rule.kind).collect();
        let mut rules = Vec::new();
        for Draft { mut rule, lines, .. } in drafts {
            let mut nodes = Vec::new();
            for line in lines {
                let (when, text) = line.strip_prefix('!').and_then(|marked| marked.split_once(' ')).unzip();
                let mut reader = Reader { rest: text.unwrap_or(line), places: &places, words: &mut words, as_compared };
                let read = reader.alternatives(None).map_err(|cause| format!("{cause}, in \"{line}\""))?;
                rule.set_lines.extend((nodes.len()..nodes.len() + read.len()).filter_map(|place| Some((place, when?))));
                nodes.extend(read);
            }
            let members = (0..kinds.len()).filter(|place| kinds[*place] == Some(rule.name));
            nodes.extend(members.map(|rule| Node::Use(Use { rule, keep: Keep::AsTheyAre, factor: 1.0 })));
            rule.lines = Choice::of(nodes);
            rules.push(rule);
        }
        starts::index(&mut rules);
        Ok(Self { rules, places, words })
    }
}

fn drafts(text: &'static str) -> Vec<Draft> {
    let (mut drafts, mut topic) = (Vec::<Draft>::new(), None);
    for line in whole_lines(text) {
        if let Some(heading) = line.strip_prefix("## ") {
            topic = Some(heading);
        } else if let Some(head) = line.strip_prefix("= ") {
            let (name, kind) = head.split_once(" : ").map_or((head, None), |(name, kind)| (name, Some(kind)));
            let mut rule = Rule::default();
            (rule.name, rule.kind, rule.topic) = (name, kind, kind.and(topic));
            drafts.push(Draft { rule, lines: Vec::new() });
        } else if let Some(draft) = drafts.last_mut().filter(|_| !line.is_empty() && !line.starts_with('#')) {
            match line.strip_prefix('@').map(|note| note.split_once(' ').unwrap_or((note, ""))) {
                Some((name, text)) => draft.rule.add_note(name, text),
                None => draft.lines.push(line),
            }
        }
    }
    drafts
}

/// A line goes on in the next if that is indented by eight spaces.
fn whole_lines(text: &'static str) -> Vec<&'static str> {
    let goes_on = |end: &usize| text[end + 1..].starts_with("        ");
    let ends = text.match_indices('\n').map(|(end, _)| end).filter(|end| !goes_on(end));
    let mut start = 0;
    ends.map(|end| text[std::mem::replace(&mut start, end)..end].trim()).collect()
}

impl Reader<'_> {
    /// Reads up to that bracket, or else to the end of the line.
    fn alternatives(&mut self, closing: Option<char>) -> Result<Vec<Node>, String> {
        let mut all = Vec::new();
        loop {
            all.push(self.row()?);
            match self.next_mark() {
                Some('|') => {}
                mark if mark == closing => return Ok(all),
                _ => return Err("the brackets do not match".into()),
            }
        }
    }

    fn next_mark(&mut self) -> Option<char> {
        let mark = self.rest.chars().next()?;
        self.rest = &self.rest[1..];
        Some(mark)
    }

    fn row(&mut self) -> Result<Node, String> {
        let mut nodes = Vec::new();
        loop {
            let (written, rest) = self.rest.split_at(self.rest.find(MARKS).unwrap_or(self.rest.len()));
            self.rest = rest;
            if !written.trim().is_empty() {
                nodes.push(self.words(written.trim()));
            }
            if rest.is_empty() || rest.starts_with(['|', ')', ']']) {
                break;
            }
            nodes.push(self.marked()?);
        }
        match nodes.len() {
            0 => Err("an alternative is empty".into()),
            1 => Ok(nodes.remove(0)),
            _ => Ok(Node::Row(nodes)),
        }
    }

    fn words(&mut self, written: &'static str) -> Node {
        let numbered = (self.as_compared)(written).into_iter().map(|text| {
            let unused = Word(self.words.len() as u16);
            *self.words.entry(text).or_insert(unused)
        });
        Node::Words(written, numbered.collect())
    }

    fn marked(&mut self) -> Result<Node, String> {
        Ok(match self.next_mark() {
            Some('(') => Node::Choice(Choice::of(self.alternatives(Some(')'))?)),
            Some('[') => Node::Optional(Box::new(Node::Choice(Choice::of(self.alternatives(Some(']'))?)))),
            Some('{') => {
                let text = self.up_to('}')?;
                let (key, value) = text.split_once('=').unwrap_or(("", text));
                Node::Fact(Fact::new(key, Value::of(value).ok_or("a fact is too long")?))
            }
            Some('~') => Node::Cost(self.next_mark().and_then(|cost| cost.to_digit(10)).ok_or("no cost")? as u16),
            _ => {
                let text = self.up_to('>')?;
                let open = text.strip_prefix('@').map(Node::Open).or(text.strip_prefix("if ").map(Node::If));
                open.map_or_else(|| self.use_of(text), Ok)?
            }
        })
    }

    fn up_to(&mut self, closing: char) -> Result<&'static str, String> {
        let (text, rest) = self.rest.split_once(closing).ok_or(format!("{closing} is missing"))?;
        self.rest = rest;
        Ok(text)
    }

    fn place_of(&self, name: &str) -> Result<usize, String> {
        self.places.get(name).copied().ok_or_else(|| format!("there is no rule called {name}"))
    }

    fn use_of(&self, text: &'static str) -> Result<Node, String> {
        if let Some(name) = text.strip_suffix('?') {
            return self.place_of(name).map(Node::Peek);
        }
        let (text, factor) = text.split_once('*').unwrap_or((text, "1"));
        let (name, keep) = match (text.split_once(':'), text.split_once('=')) {
            (Some((name, "_")), _) => (name, Keep::Nothing),
            (Some((name, key)), _) => (name, Keep::Under(key)),
            (_, Some((name, key))) => (name, Keep::Text(key)),
            _ => (text, Keep::AsTheyAre),
        };
        let rule = self.place_of(name)?;
        Ok(Node::Use(Use { rule, keep, factor: factor.parse().map_err(|_| "a factor is no number")? }))
    }
}
