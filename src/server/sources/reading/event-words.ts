import type { EventCategory } from '#shared/feeds/events.ts';

/** The first match counts, so causes and narrow terms come before their effects and broad ones. */
const CATEGORY_WORDS: readonly [EventCategory, RegExp][] = [
  ['Weather', /\b(fire weather|red flag|cyclone|hurricane|typhoon|tropical (storm|depression))\b/i],
  ['Hydrological', /\b(tsunamis?|flood(s|ing)?|storm surge|high water|dam (break|failure))\b/i],
  ['Geological', /\b((earth)?quakes?|volcan(o|ic)|eruption|(land|mud|rock)slides?|sinkhole)\b|^M ?\d\.\d/i],
  ['Nuclear accidents', /\b(nuclear|radiological|radioactive|radiation (leak|hazard))\b/i],
  ['Explosion', /\b(explosions?|bombing)\b/i],
  ['Fire', /\b((wild|bush|grass)?fires?|blaze)\b/i],
  ['Biological origin', /\b(outbreak|epidemic|pandemic|disease|virus|biological|locusts?)\b/i],
  ['Ecological disaster', /\b(oil spill|pollution|air quality|algal bloom|contamination)\b/i],
  ['Industrial', /\b(hazmat|hazardous materials?|chemical|industrial|gas leak)\b/i],
  ['Critical infrastructure', /\b(outages?|blackout|power (cut|failure)|boil water|bridge collapse)\b/i],
  ['Traffic incident', /\b(crash|collision|derailment|road clos(ed|ure)|traffic|(vehicle|road) accident)\b/i],
  ['Social incident', /\b(protests?|riots?|unrest|shooting|civil disturbance|terror(ism|ist))\b/i],
  [
    'Weather',
    /\b((thunder|snow|wind)?storms?|tornado|blizzard|snow|hail|heat( ?wave)?|winds?|rain(fall)?|fog|frost|drought|avalanches?)\b/i,
  ],
];

/** The category that an English title or label suggests. */
export function categoryOfWords(text: string): EventCategory | null {
  return CATEGORY_WORDS.find(([, words]) => words.test(text))?.[0] ?? null;
}
