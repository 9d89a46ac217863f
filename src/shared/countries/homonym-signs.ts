// The English words that tell a place from a person or a thing of the same name.

export const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

export const TITLES =
  setOf(`actor actress ambassador capt captain ceo chairman coach congressman congresswoman dame dr gen
  gov governor judge lady lord mayor miss mr mrs ms prince princess queen prof professor rep representative rev sen senator sgt singer sir`);
/** Countries that are often a person's name, and those that now and then are a first name or a surname. */
export const OFTEN_PEOPLE = setOf('chad georgia jordan');
export const FIRST_NAMES = setOf('chad georgia india israel jordan kenya');
export const LAST_NAMES = setOf('chad england france holland ireland israel jordan rhodes wales');

/** What follows a place, and no person: "Chad President", "Sydney airport". */
export const OF_A_PLACE =
  setOf(`air airlines airport airways area armed army attack attacks authorities bank blast bombing
  border central city civil council court crash crown cyber defence defense earthquake election elections embassy
  explosion finance fire flood flooding floods foreign government health hospital interior junta king man marathon
  mayor military minister ministry national navy news officials opposition parliament police port president prime prince
  princess protest protesters protests province queen region residents river school security shooting stabbing state
  summit talks times university valley wildfire woman`);
export const BEFORE_A_PLACE = setOf(
  'across around at central eastern in near northern outside southern western',
);

/** What makes a place's name part of the name of a thing: "Stockholm syndrome", "French fries". */
export const THINGS =
  setOf(`avenue bulldog cheese cuisine delight doors dressing encephalitis flu fowl fries fry horn
  knotweed language manicure measles nut nuts oven pastries pastry pig pigs restaurant road roulette shepherd shepherds
  speakers speaking sprouts standoff street summer syndrome takeaway toast waffle waffles whispers worm`);
/** Named after the city where they were signed or found. */
export const NAMED_AFTER_A_CITY = setOf(
  'accord accords agreement climate convention conventions protocol virus',
);
/** After a country these mean what they say: "India street protests", "Japan flu season". */
export const PLAIN_AFTER_A_COUNTRY = setOf('cheese flu language restaurant road speaking street summer');

/** With a capital, these make a city or a state part of a company's name: "Boston Dynamics". */
export const OF_A_COMPANY =
  setOf(`analytica analytics consulting corp corporation digital dynamics electronics holdings inc industries
  instruments insurance labs llc ltd networks pharmaceuticals plc robotics scientific semiconductor software systems
  technologies technology`);
/** Unless one of these comes next: "Berlin Software Firm Hacked". */
export const OF_A_TRADE = setOf(
  'companies company conference firm firms giant hub industry maker park sector startup startups workers',
);

export const MALWARE = setOf('backdoor botnet loader malware ransomware stealer trojan');
/** "Nevada ransomware gang" is named after its malware, while "Nevada ransomware attack" took place there. */
export const OF_MALWARE = setOf(
  'actors affiliate affiliates crew family gang group operator operators sample samples strain variant variants',
);
/** "Russia ransomware gang" is from there, so only the countries that malware is known by are doubted. */
export const MALWARE_NAMES = setOf('cuba');

/** Words anywhere in the text that point to another meaning, unless one of `unless` points back. */
export const OTHER_MEANINGS: Record<string, { signs: Set<string>; unless: Set<string>; area?: string }> = {
  georgia: {
    area: 'US-GA',
    signs:
      setOf(`biden bulldogs congressman congresswoman county democrat democrats deputies fbi gop gov governor
      hurricane jury kemp man mom teen woman medicaid midterm midterms primary republican republicans senate senator sheriff statehouse
      tech tornado tornadoes trooper trump`),
    unless:
      setOf(`abkhazia armenia azerbaijan batumi caucasus eu european georgian kremlin moscow nato ossetia
      parliament pm prime putin russia russian tbilisi turkey ukraine`),
  },
  car: { signs: setOf('bomb crash driver maker therapy'), unless: setOf('bangui') },
  congo: {
    area: 'CD',
    signs: setOf('cobalt eastern ebola goma ituri kinshasa kivu m23 rebels rwanda'),
    unless: setOf('brazzaville'),
  },
  georgian: {
    signs: setOf('architecture era house mansion manor style townhouse'),
    unless: setOf('tbilisi'),
  },
  jersey: {
    signs:
      setOf(`auction auctioned baseball basketball boys cow cows cycling football green hockey nba newark nfl
      retire retired retires signed soccer sponsor team unveil unveils worn yellow`),
    unless: setOf('channel guernsey helier island islanders'),
  },
  jordan: {
    signs: setOf(
      'basketball bulls committee gop judiciary nascar nba nike republicans sneakers subpoena subpoenas',
    ),
    unless: setOf('amman gaza iran iraq israel jordanian king syria'),
  },
  turkey: {
    signs:
      setOf(`breast burger burgers cook cooking dinner farm farmers farms gravy leftover leftovers pardon pardons
      poultry recipe recipes roast sandwich sandwiches stuffing thanksgiving trot`),
    unless: setOf('ankara erdogan istanbul turkish'),
  },
  polish: { signs: setOf('nail shoe your'), unless: setOf('poland warsaw') },
};
