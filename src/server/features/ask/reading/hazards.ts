import { EVENT_CATEGORIES, type EventCategory } from '#shared/feeds/events.ts';

/** A category of events, or a narrower kind that is told by its words. */
export interface Hazard {
  name: string;
  /** What a question calls it. */
  asked: RegExp;
  /** Absent when sources file it under several. */
  category?: EventCategory;
  /** An event's title or description must hold one of these. */
  words?: string[];
}

const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})(?:e?s)?$`);

function category(name: EventCategory, asked: string): Hazard {
  return { name: `${name.toLowerCase()} events`, asked: whole(asked), category: name };
}

function narrow(name: string, asked: string, words: string[]): Hazard {
  return { name, asked: whole(asked), words };
}

const HAZARDS: Hazard[] = [
  {
    ...narrow('earthquakes', '(earth ?)?quake|tremor|seismic|aftershock', ['quake']),
    category: 'Geological',
  },
  narrow('volcanic events', 'volcano|volcanic|erupt(ion|ing|ed)?', ['volcan', 'erupt']),
  narrow('landslides', '(land|mud|rock)slide', ['slide']),
  narrow('tsunamis', 'tsunami', ['tsunami']),
  narrow('floods', 'flood(ing|ed)?', ['flood']),
  narrow('cyclones', 'cyclone|hurricane|typhoon', ['cyclone', 'hurricane', 'typhoon', 'tropical']),
  narrow('storms', 'storm', ['storm', 'cyclone', 'hurricane', 'typhoon', 'gale', 'tornado', 'blizzard']),
  narrow('droughts', 'drought', ['drought']),
  category('Fire', '(wild ?|bush ?|forest )?fire|blaze'),
  category('Biological origin', '(disease )?outbreak|disease|epidemic|biological'),
  category('Social incident', 'protest|riot|(civil )?unrest|demonstration|strike'),
  category('Critical infrastructure', 'blackout|power (cut|outage)'),
  category('Ecological disaster', 'pollution|(oil )?spill|ecological'),
  category('Explosion', 'blast|bombing'),
  category('Industrial', 'industrial (accident|incident)|chemical leak'),
  category('Nuclear accidents', 'nuclear( accident)?|radiation|radiological'),
  category('Traffic incident', '(road|traffic) accident|derailment'),
  ...EVENT_CATEGORIES.filter((name) => name !== 'Other').map((name) => category(name, name.toLowerCase())),
];

export function hazardCalled(phrase: string): Hazard | undefined {
  return HAZARDS.find(({ asked }) => asked.test(phrase));
}
