// The English words that tell a place from a person or a thing of the same name.

import { wordSet } from '../text.ts';

export const TITLES =
  wordSet(`actor actress ambassador capt captain ceo chairman coach congressman congresswoman dame dr gen
  gov governor judge lady lord mayor miss mr mrs ms prince princess queen prof professor rep representative rev sen senator sgt singer sir`);
/** Countries whose names are often a person's. Those of the next two lists are so only now and then. */
export const OFTEN_PEOPLE = wordSet('chad georgia jordan');
export const FIRST_NAMES = wordSet('chad georgia india israel jordan kenya');
export const LAST_NAMES = wordSet('chad england france holland ireland israel jordan rhodes wales');

/** Words that follow a place's name, but not a first name: "Chad President", "Sydney airport". */
export const OF_A_PLACE =
  wordSet(`air airlines airport airways area armed army attack attacks authorities bank blast bombing
  border central city civil council court crash crown cyber defence defense earthquake election elections embassy
  explosion finance fire flood flooding floods foreign government health hospital interior junta king man marathon
  mayor military minister ministry national navy news officials opposition parliament police port president prime prince
  princess protest protesters protests province queen region residents river school security shooting stabbing state
  summit talks times university valley wildfire woman`);
export const BEFORE_A_PLACE = wordSet(
  'across around at central eastern in near northern outside southern western',
);

/** Words that turn a place's name into the name of a thing: "Stockholm syndrome", "French fries". */
export const THINGS =
  wordSet(`avenue bulldog cheese cuisine delight doors dressing encephalitis flu fowl fries fry horn
  knotweed language manicure measles nut nuts oven pastries pastry pig pigs restaurant road roulette shepherd shepherds
  speakers speaking sprouts standoff street summer syndrome takeaway toast waffle waffles whispers worm`);
/** Things that are named after the city where they were signed or found: "Paris agreement". */
export const NAMED_AFTER_A_CITY = wordSet(
  'accord accords agreement climate convention conventions protocol virus',
);
/** After a country's name these have their ordinary meaning: "India street protests", "Japan flu season". */
export const PLAIN_AFTER_A_COUNTRY = wordSet('cheese flu language restaurant road speaking street summer');

/** With a capital, these make a city or a state part of a company's name: "Boston Dynamics". */
export const OF_A_COMPANY =
  wordSet(`analytica analytics consulting corp corporation digital dynamics electronics holdings inc industries
  instruments insurance labs llc ltd networks pharmaceuticals plc robotics scientific semiconductor software systems
  technologies technology`);
/** When one of these follows, the name is a place after all: "Berlin Software Firm Hacked". */
export const OF_A_TRADE = wordSet(
  'companies company conference firm firms giant hub industry maker park sector startup startups workers',
);

export const MALWARE = wordSet('backdoor botnet loader malware ransomware stealer trojan');
/** "Nevada ransomware gang" is named after its malware, while "Nevada ransomware attack" took place there. */
export const OF_MALWARE = wordSet(
  'actors affiliate affiliates crew family gang group operator operators sample samples strain variant variants',
);
/** Countries that are also names of malware. In "Russia ransomware gang", the country is meant. */
export const MALWARE_NAMES = wordSet('cuba');

/** If the text has one of `signs` and none of `unless`, the name means `area`, or no place where there is no `area`. */
export const OTHER_MEANINGS: Record<
  string,
  { signs: ReadonlySet<string>; unless: ReadonlySet<string>; area?: string }
> = {
  georgia: {
    area: 'US-GA',
    signs:
      wordSet(`biden bulldogs congressman congresswoman county democrat democrats deputies fbi gop gov governor
      hurricane jury kemp man mom teen woman medicaid midterm midterms primary republican republicans senate senator sheriff statehouse
      tech tornado tornadoes trooper trump`),
    unless:
      wordSet(`abkhazia armenia azerbaijan batumi caucasus eu european georgian kremlin moscow nato ossetia
      parliament pm prime putin russia russian tbilisi turkey ukraine`),
  },
  car: { signs: wordSet('bomb crash driver maker therapy'), unless: wordSet('bangui') },
  congo: {
    area: 'CD',
    signs: wordSet('cobalt eastern ebola goma ituri kinshasa kivu m23 rebels rwanda'),
    unless: wordSet('brazzaville'),
  },
  georgian: {
    signs: wordSet('architecture era house mansion manor style townhouse'),
    unless: wordSet('tbilisi'),
  },
  jersey: {
    signs:
      wordSet(`auction auctioned baseball basketball boys cow cows cycling football green hockey nba newark nfl
      retire retired retires signed soccer sponsor team unveil unveils worn yellow`),
    unless: wordSet('channel guernsey helier island islanders'),
  },
  jordan: {
    signs: wordSet(
      'basketball bulls committee gop judiciary nascar nba nike republicans sneakers subpoena subpoenas',
    ),
    unless: wordSet('amman gaza iran iraq israel jordanian king syria'),
  },
  turkey: {
    signs:
      wordSet(`breast burger burgers cook cooking dinner farm farmers farms gravy leftover leftovers pardon pardons
      poultry recipe recipes roast sandwich sandwiches stuffing thanksgiving trot`),
    unless: wordSet('ankara erdogan istanbul turkish'),
  },
  polish: { signs: wordSet('nail shoe your'), unless: wordSet('poland warsaw') },
};
