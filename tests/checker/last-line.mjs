// Prints the replay's last line for the record on its input, for `test_timeline.py`.

import { readFileSync } from "node:fs";

import { storyText } from "../../games/static/games/game/story.mjs";
import { timelineOf } from "../../games/static/games/replay/timeline.mjs";

const { moments, cast } = timelineOf(JSON.parse(readFileSync(0, "utf8")));
console.log(storyText(moments.at(-1).beat, cast));
