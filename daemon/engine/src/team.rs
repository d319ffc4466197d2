//! Analyses games on two engines at once.

use std::cell::RefCell;

use cyberchess_game::coach::{Analysis, Report, Wanted};
use cyberchess_game::io::EngineQuery;
use futures_util::future::try_join;

use crate::{EngineConfig, Failure, Process};

/// Two engines. Each always gets the same half of the work, so that a game's review is the same each time.
pub struct Team {
    members: [Process; 2],
    games: u64,
}

impl Team {
    /// Starts them.
    pub async fn start(config: &EngineConfig) -> Result<Self, Failure> {
        Ok(Self { members: try_join(Process::start(config), Process::start(config)).await?.into(), games: 0 })
    }

    /// Sees an analysis through, and tells of its `progress` in per cent.
    pub async fn review(&mut self, analysis: Analysis, progress: impl Fn(u8)) -> Result<Report, Failure> {
        self.games += 1;
        let (analysis, game) = (RefCell::new(analysis), self.games);
        let work = async |engine: &mut Process, share: &[Wanted]| {
            for wanted in share {
                let query = EngineQuery { game, ..EngineQuery::of_analysis(&analysis.borrow(), *wanted) };
                let answer = engine.answer(&query).await?;
                analysis.borrow_mut().take(*wanted, answer.evaluation);
                progress(analysis.borrow().progress());
            }
            Ok::<_, Failure>(())
        };
        let [one, other] = &mut self.members;
        loop {
            let wanted = analysis.borrow().wanted();
            if wanted.is_empty() {
                return Ok(Report::of(&analysis.borrow()));
            }
            let (first, second) = wanted.split_at(wanted.len() / 2);
            try_join(work(one, first), work(other, second)).await?;
        }
    }
}
