//! A level to run through at full speed for two minutes, whenever the jumps come.

const STRETCH: [&str; 12] = [
    "..................................................",
    "..................................................",
    "..........c.......................c...............",
    "...................c.....................ooo......",
    "........................................=====.....",
    "..........................BB?BB...................",
    "............?B?B?.................ooo.............",
    ".................................=====............",
    "......ooo.........................................",
    ".T....,....\"........,......T....\"......,....H.....",
    "##################################################",
    "##################################################",
];

pub fn level(theme: &str) -> String {
    repeated(theme, 24)
}

pub fn repeated(theme: &str, stretches: usize) -> String {
    let row = |(y, stretch): (usize, &&str)| {
        let (start, end) = match y {
            9 => ("..@", ".F."),
            10.. => ("###", "###"),
            _ => ("...", "..."),
        };
        format!("{start}{}{end}\n", stretch.repeat(stretches))
    };
    let tiles: String = STRETCH.iter().enumerate().map(row).collect();
    format!("name = \"Course\"\ntheme = \"{theme}\"\ntiles = '''\n{tiles}'''\n")
}
