// The headings of the reference's topics and of the examples' folders.

import { say } from "../words";

export function headingOf(topic: string): string {
  const headings: Record<string, string> = {
    chance: say("Chance"),
    collections: say("Collections"),
    converting: say("Converting"),
    decisions: say("Decisions"),
    dice: say("Dice"),
    files: say("Files"),
    games: say("Games"),
    language: say("Language"),
    names: say("Names"),
    numbers: say("Numbers"),
    pictures: say("Pictures"),
    pixels: say("Pixels"),
    races: say("Races"),
    tables: say("Tables"),
    talk: say("Input and output"),
    testing: say("Testing"),
    text: say("Text"),
    turtles: say("Turtles"),
  };
  return headings[topic] ?? topic;
}
