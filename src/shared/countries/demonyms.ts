/** Each country's code, then its English adjectives and the nouns for its people. */
const WORDS = `AD Andorran; AE Emirati; AF Afghan; AG Antiguan; AL Albanian; AM Armenian; AO Angolan;
  AR Argentine, Argentinian, Argentinean; AT Austrian; AU Australian, Aussie; AW Aruban; AZ Azerbaijani, Azeri;
  BA Bosnian, Bosnian Serb; BB Barbadian; BD Bangladeshi; BE Belgian; BF Burkinabe; BG Bulgarian; BH Bahraini;
  BI Burundian; BJ Beninese; BM Bermudian; BN Bruneian; BO Bolivian; BR Brazilian; BS Bahamian; BT Bhutanese;
  BW Botswanan; BY Belarusian; BZ Belizean; CA Canadian, French Canadian; CD Congolese; CH Swiss; CI Ivorian;
  CL Chilean; CM Cameroonian; CN Chinese, Tibetan; CO Colombian; CR Costa Rican; CU Cuban; CV Cape Verdean;
  CY Cypriot, Greek Cypriot, Turkish Cypriot; CZ Czech; DE German; DJ Djiboutian; DK Danish, Danes; DO Dominican;
  DZ Algerian; EC Ecuadorian, Ecuadorean; EE Estonian; EG Egyptian; EH Sahrawi; ER Eritrean; ES Spanish, Spaniard;
  ET Ethiopian; FI Finnish, Finns; FJ Fijian; FM Micronesian; FO Faroese; FR French, Frenchman, Frenchwoman;
  GA Gabonese; GB British, Briton, Brits, Scottish, Scots, Welsh, Northern Irish; GD Grenadian; GE Georgian;
  GH Ghanaian; GL Greenlandic, Greenlander; GM Gambian; GN Guinean; GQ Equatorial Guinean; GR Greek; GT Guatemalan;
  GW Bissau-Guinean; GY Guyanese; HK Hongkonger; HN Honduran; HR Croatian, Croat; HT Haitian; HU Hungarian;
  ID Indonesian; IE Irish; IL Israeli; IM Manx; IN Indian; IQ Iraqi; IR Iranian; IS Icelandic, Icelander; IT Italian;
  JM Jamaican; JO Jordanian; JP Japanese; KE Kenyan; KG Kyrgyz; KH Cambodian; KM Comorian; KP North Korean, N Korean;
  KR South Korean, Korean; KW Kuwaiti; KZ Kazakh, Kazakhstani; LA Laotian; LB Lebanese; LC St Lucian; LK Sri Lankan;
  LR Liberian; LS Basotho; LT Lithuanian; LU Luxembourgish; LV Latvian; LY Libyan; MA Moroccan; MC Monegasque;
  MD Moldovan; ME Montenegrin; MG Malagasy; MH Marshallese; MK Macedonian, North Macedonian; ML Malian; MM Burmese;
  MN Mongolian; MR Mauritanian; MT Maltese; MU Mauritian; MV Maldivian; MW Malawian; MX Mexican; MY Malaysian;
  MZ Mozambican; NA Namibian; NC New Caledonian; NE Nigerien; NG Nigerian; NI Nicaraguan; NL Dutch; NO Norwegian;
  NP Nepali, Nepalese; NR Nauruan; NZ New Zealander; OM Omani; PA Panamanian; PE Peruvian; PG Papua New Guinean;
  PH Filipino, Filipina, Philippine; PK Pakistani; PL Polish; PR Puerto Rican; PS Palestinian, Gazan; PT Portuguese;
  PW Palauan; PY Paraguayan; QA Qatari; RO Romanian; RS Serbian, Serb; RU Russian; RW Rwandan;
  SA Saudi, Saudi Arabian; SB Solomon Islander; SC Seychellois; SD Sudanese; SE Swedish, Swedes; SG Singaporean;
  SI Slovenian, Slovene; SK Slovak, Slovakian; SL Sierra Leonean; SN Senegalese; SO Somali, Somalian; SR Surinamese;
  SS South Sudanese; SV Salvadoran, Salvadorean; SY Syrian; SZ Swazi; TD Chadian; TG Togolese; TH Thai; TJ Tajik;
  TL Timorese; TM Turkmen; TN Tunisian; TO Tongan; TR Turkish, Turks; TT Trinidadian; TV Tuvaluan; TW Taiwanese;
  TZ Tanzanian; UA Ukrainian; UG Ugandan; US American; UY Uruguayan; UZ Uzbek; VE Venezuelan; VN Vietnamese;
  WS Samoan; XK Kosovar, Kosovan; YE Yemeni; ZA South African; ZM Zambian; ZW Zimbabwean`;

/** Each with its country's code. A word that has a plural is listed in both forms. */
export const DEMONYMS: readonly [demonym: string, code: string][] = WORDS.split(/;\s+/).flatMap((entry) =>
  entry
    .slice(3)
    .split(', ')
    .flatMap((word) => (/(s|sh|tch|nch|ese|ic)$/.test(word) ? [word] : [word, `${word}s`]))
    .map((word): [string, string] => [word, entry.slice(0, 2)]),
);
