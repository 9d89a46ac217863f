import { type Fields, isFields } from '#shared/fields.ts';
import { cut } from '#shared/text.ts';
import { replyText } from './reading/character-sets.ts';
import { type FeedEntry, readXmlFeed } from './reading/feed.ts';
import { asDate, asFields, asText, isJson, readJson } from './reading/json.ts';
import { maybeHtmlToText } from './reading/plain-text.ts';
import { type FollowUp, type ParsedItem, recognised, type SourceKind, wrongFormat } from './source-kind.ts';

const SITE = 'https://www.ransomlook.io/';
const EXPECTED = "a list of RansomLook's posts";
const HISTORY_MONTHS = 24;
const NAME_LENGTH = 300;

/** An address is in the API when it has an /api folder or ends in one of the API's routes. */
const API_BASE = /^(.*\/api)(?:\/(?:recent|last|posts)(?:\/.*)?)?\/?$|^(.*)\/(?:recent|last)(?:\/\d+)?\/?$/;

export const ransomlook: SourceKind = {
  label: 'RansomLook victims',
  collection: 'ransomlook_news',
  credit: { text: 'RansomLook (CC BY 4.0)', url: SITE },
  intervalMinutes: 30,
  parse(reply) {
    const text = replyText(reply);
    const items = isJson(text)
      ? postsIn(readJson(text)).map(fromPost)
      : readXmlFeed(text, reply.url).entries.map(fromEntry);
    return recognised(items, EXPECTED);
  },
  followUps,
};

/** Posts come as a list, as `{posts}`, singly, or as a group's `[profile, posts]`. */
function postsIn(json: unknown): Fields[] {
  if (isFields(json)) return Array.isArray(json.posts) ? json.posts.map(asFields) : [json];
  if (!Array.isArray(json)) throw wrongFormat(EXPECTED);
  const [profile, posts] = json;
  if (json.length !== 2 || !Array.isArray(posts) || asFields(profile).post_title) return json.map(asFields);
  return posts.map((post) => ({ group_name: asFields(profile).name, ...asFields(post) }));
}

function fromPost(post: Fields): ParsedItem {
  return victimItem(
    maybeHtmlToText(asText(post.post_title)),
    asText(post.group_name),
    asDate(post.discovered),
  );
}

function fromEntry({ title, link, date }: FeedEntry): ParsedItem {
  const isPost = link === null || link.includes('/group/');
  const [, victim = '', group = ''] = (isPost && /^(.*) By (.+)$/.exec(title)) || [];
  return victimItem(victim, group, date);
}

/** A post's own link leads to the criminals' site, so the link given is RansomLook's page on the group. */
function victimItem(victim: string, group: string, date: string | null): ParsedItem {
  const fields = {
    victim: cut(victim, NAME_LENGTH) || null,
    date,
    group: group || null,
    link: group ? `${SITE}group/${encodeURIComponent(group)}` : null,
  };
  if (!victim) return { key: group && `${group}\n`, fields, problem: 'The post names no victim.' };
  return { key: `${group.toLowerCase()}\n${fields.victim}`, fields };
}

/** One request for each month of history, newest first. */
function followUps(source: { url: string; createdAt: string }): FollowUp[] {
  if (!URL.canParse(source.url)) return [];
  const route = API_BASE.exec(new URL(source.url).pathname);
  if (!route) return [];

  const created = new Date(source.createdAt);
  return Array.from({ length: HISTORY_MONTHS + 1 }, (_, monthsBack) => {
    const start = new Date(Date.UTC(created.getUTCFullYear(), created.getUTCMonth() - monthsBack));
    const month = start.toISOString().slice(0, 7);
    const url = new URL(source.url);
    url.pathname = `${route[1] ?? route[2]}/posts/${month.replace('-', '/')}`;
    url.search = '';
    return { id: month, url: url.href, isHistory: true };
  });
}
