import { ADVICE_NAMES } from '#server/sources/reading/advisories.ts';
import type { Advice } from '#shared/api/advice.ts';
import type { Country } from '#shared/countries/countries.ts';
import { countriesIn } from '#shared/countries/countries-in.ts';
import { countryOverview, findNews, readArticle } from '../../look-ups/index.ts';
import { eventsIn } from '../country-events.ts';
import { feedFact } from '../facts.ts';
import type { Fact, Findings } from '../findings.ts';
import { articleFact } from '../quoting.ts';
import { during } from '../reading/time-span.ts';
import type { Asking } from './kind.ts';
import { rankedPassages } from './passages.ts';

const TRAVEL = /\b((un)?safe(ty)?|travel\w*|trip|visit\w*|go|fly|send|advice|dangerous)\b/;
const EACH = 3;

export async function aboutCountries(asking: Asking): Promise<Findings | null> {
  const { countries, wording, otherTerms } = asking.question;
  if (countries.length === 0) return null;
  const isTravel = TRAVEL.test(wording);
  const passages = !isTravel && otherTerms.length > 0 ? await rankedPassages(asking) : [];
  if (passages.length > 0) return passages;

  const findings: Findings = isTravel ? [{ text: 'I give no verdict of my own on travel.' }] : [];
  if (!isTravel && otherTerms.length > 0) {
    findings.push({
      text: `I found nothing on “${otherTerms.join(' ')}” there, so this is the country as a whole.`,
    });
  }
  for (const country of countries) findings.push(...(await aboutCountry(asking, country)));
  return findings;
}

async function aboutCountry({ platform, reader, question }: Asking, country: Country): Promise<Findings> {
  const { span, otherTerms } = question;
  const { code, name } = country;
  const { advice, articles } = await countryOverview(platform, reader, code);
  const { events } = await eventsIn(platform, reader, country, { text: [], ...span });
  const news = await findNews(platform, reader, { text: name, ...span, limit: 30 });
  // The text "Niger" is also in Nigeria.
  const headlines = news.items.filter(({ title }) => countriesIn(title ?? '').includes(country));

  const held = [...headlines.slice(0, EACH).map(feedFact), ...events.slice(0, EACH).map(feedFact)];
  for (const found of articles.slice(0, EACH)) {
    const article = await readArticle(platform, reader, found);
    if (article) held.push(articleFact({ ...found, article }, [name, ...otherTerms]));
  }
  return [
    ...advice.map((each) => adviceFact(each, name)),
    ...(advice.length === 0 ? [{ text: `The portal holds no government travel advice for ${name}.` }] : []),
    ...(held.length > 0
      ? held
      : [{ text: `I found no event, headline or article on ${name}${during(span)}.` }]),
  ];
}

function adviceFact({ government, wording, regional, updatedAt }: Advice, country: string): Fact {
  const parts = regional ? ', with stricter advice for some parts' : '';
  const date = updatedAt ? ` (updated ${updatedAt.slice(0, 10)})` : '';
  return { text: `${ADVICE_NAMES[government]} for ${country}: “${wording}”${parts}${date}.` };
}
