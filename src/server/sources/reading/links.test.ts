import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { feedLinksIn } from './links.ts';

it("finds a page's feeds, with comments last", () => {
  const page = `<!doctype html><head><base href="/blog/">
    <link rel="alternate" type="application/rss+xml" title="Blog > Comments Feed" href="talk.xml">
    <!-- <link rel="alternate" type="application/rss+xml" href="retired.xml"> -->
    <link rel="alternate" type="application/json" href="/wp-json/">
    <link rel="alternate" hreflang="fr" href="/fr/">
    <link rel="alternate" type="application/rss+xml" href="javascript:void(0)">
    <LINK REL=Alternate TYPE='application/atom+xml' HREF="feed?a=1&amp;b=2"/>`;
  expect(feedLinksIn(replyOf(page))).toEqual([
    'https://news.example/blog/feed?a=1&b=2',
    'https://news.example/blog/talk.xml',
  ]);
});
