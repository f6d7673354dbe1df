use super::*;
use crate::game::run::{Inputs, Run};
use crate::sim::Rules;
use crate::support::Source;

const RUNS: &[&str] = &[
    "inputs = [\n'20 right run',\n'3',\n'12 left jump fire',\n]\n",
    "format = 1\ninputs = ['5 down']\n[entry]\nform = 'big'\ncheckpoint = [3, 1]\n[physics]\nwalk_speed = 4.5\n",
    "inputs = ['9 right']\n[ending]\noutcome = 'won'\nticks = 9\nscore = 50\nx = 1.5\ny = 2\n",
];
const WORDS: &[&str] = &[" left", " right", " up", " down", " run", " jump", " fire", " dash", " JUMP", "', '7"];

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn an_entry_is_refused_and_changes_nothing_or_reads_back(entry in mistyped(&["20 right run", "3", "5184000 jump"], WORDS)) {
        let mut inputs = Inputs::default();
        match inputs.push_entry(&entry) {
            Err(_) => prop_assert_eq!(inputs, Inputs::default()),
            Ok(()) => {
                let mut again = Inputs::default();
                inputs.entries().for_each(|entry| again.push_entry(&entry).unwrap());
                prop_assert_eq!(again, inputs);
            }
        }
    }

    #[test]
    fn a_run_is_explained_or_reads_back(text in mistyped(RUNS, WORDS)) {
        let parse = |text: &str| Run::parse(&Source::new("run.toml", text), &Rules::default());
        match parse(&text) {
            Err(error) => assert_explained(&error),
            Ok(run) => prop_assert_eq!(parse(&run.to_toml()), Ok(run)),
        }
    }
}
