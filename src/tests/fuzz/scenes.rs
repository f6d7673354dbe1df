use super::*;
use crate::game::level::LoadedLevel;
use crate::sim::{Entry, HeroId, Input, Rules, World};
use crate::support::Source;

const LEVELS: &[&str] = &[
    "tiles = '''\n@1.eF\n#####'''\nlegend.1 = { kind = 'character', name = 'A', lines = ['Hi', 'Bye'], turns_on = 1 }\n",
    "tiles = '''\n@..eF\n#####'''\n[[scenes]]\nsteps = [\n{ say = 'Hi', who = 'hero' },\n{ walk = [2, 0], who = 'walker' },\n\
     { camera = [3, 0] },\n{ act = 0.1 },\n{ turn_on = 1 },\n{ leave = 'walker' },\n]\n",
    "tiles = '''\n@F..e\n#####'''\n[[scenes]]\nat = 'win'\n[[scenes.steps]]\nappear = 'walker'\n[[scenes.steps]]\n\
     fly = [2, 0]\nwho = 'walker'\n[[scenes]]\nchannel = 1\nsteps = [{ wait = 0.1 }]\n",
];
const WORDS: &[&str] =
    &["hero", "flag", "say", "show", "appear", "leave", "pose", "act", "win", "{jump}", "{", "\\u001b"];

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn a_scene_is_explained_or_plays_to_its_end(text in mistyped(LEVELS, WORDS)) {
        match LoadedLevel::parse(Source::new("level.toml", &text)) {
            Err(error) => assert_explained(&error),
            Ok(loaded) => {
                let mut world = World::new(loaded.level, &Rules::default(), Entry::default());
                world.step(Input::UP);
                world.speech(HeroId::FIRST).inspect(|speech| assert_plain(speech.text));
                for mut stage in world.scene_just_begun().into_iter().chain(world.closing_scene()) {
                    stage.tick(true);
                    stage.world().speech(HeroId::FIRST).inspect(|speech| assert_plain(speech.text));
                    stage.finish();
                }
            }
        }
    }
}
