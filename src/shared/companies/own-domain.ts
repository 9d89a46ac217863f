import { parse as parseDomain } from 'tldts';
import { readCompanyText } from './company-names.ts';

/**
 * Hosts on which anyone can have a page or a mailbox, by their label, whatever the ending.
 * After a colon stands the company that runs the host, where it has another name.
 */
const PAGE_HOSTS = owners(`
  facebook:meta fb:meta instagram:meta threads:meta whatsapp:meta linkedin twitter x:twitter tiktok:bytedance
  youtube:google youtu:google pinterest reddit vimeo flickr xing vk weibo qq:tencent naver kakao telegram
  google:alphabet goo:google gmail:google googlemail:google outlook:microsoft hotmail:microsoft live:microsoft
  yahoo aol icloud:apple gmx t-online:telekom protonmail:proton yandex
  github gitlab bitbucket:atlassian sourceforge medium wikipedia:wikimedia linktr:linktree bit:bitly tinyurl
  amazon ebay etsy aliexpress:alibaba allegro mercadolibre mercadolivre rakuten indiamart
  yelp tripadvisor booking airbnb trustpilot houzz upwork fiverr behance:adobe
  ubereats:uber doordash deliveroo just-eat lieferando
  crunchbase zoominfo dnb:dun glassdoor kompass europages thomasnet wlw opencorporates northdata
  yell yellowpages gelbeseiten pagesjaunes paginegialle`);

/** Hosts that give each customer a subdomain, and that the public suffix list may lack. */
const SUBDOMAIN_HOSTS = owners(`
  wordpress:automattic weebly wix wixsite:wix squarespace jimdo jimdofree:jimdo jimdosite:jimdo webnode
  godaddysites:godaddy tumblr substack mystrikingly:strikingly site123 tilda ucoz sharepoint:microsoft
  myshopify:shopify bigcartel alibaba made-in-china`);

/** These are shared only with this ending: line.me is, and line.example is not. */
const SHARED_DOMAINS = new Set('t.me wa.me m.me line.me about.me g.page ok.ru mail.ru web.de'.split(' '));

interface Company {
  name: string;
  otherNames?: readonly string[];
  domain?: string | null;
}

/**
 * The domain by which a company can be known: `example.co.uk` for `shop.example.co.uk`.
 * A shared host, such as facebook.com, is only that of the company which runs it.
 */
export function ownDomain(company: Company): string | null {
  const { domain, domainWithoutSuffix, subdomain } = parseDomain(company.domain ?? '', {
    allowPrivateDomains: true,
  });
  if (!domain || !domainWithoutSuffix || SHARED_DOMAINS.has(domain)) return null;
  const runBy = PAGE_HOSTS.get(domainWithoutSuffix) ?? SUBDOMAIN_HOSTS.get(domainWithoutSuffix);
  if (!runBy || hasOneOf(runBy, company)) return domain;
  const customer = SUBDOMAIN_HOSTS.has(domainWithoutSuffix) && subdomain?.replace(/^www\b\.?/, '');
  return customer ? `${customer}.${domain}` : null;
}

function hasOneOf(names: string[], { name, otherNames = [] }: Company): boolean {
  return [name, ...otherNames].some((written) => {
    const { coreWords } = readCompanyText(written);
    return names.includes(coreWords[0] ?? '') || names.includes(coreWords.join(''));
  });
}

function owners(table: string): Map<string, string[]> {
  const entries = table.trim().split(/\s+/);
  return new Map(entries.map((entry) => [entry.replace(/:.*/, ''), entry.replaceAll('-', '').split(':')]));
}
