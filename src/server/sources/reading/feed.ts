import type { XmlElement } from './xml.ts';

/** An item of an RSS, RDF, Atom or JSON feed. Its texts are plain, and '' when missing. */
export interface FeedEntry {
  id: string;
  title: string;
  summary: string;
  link: string | null;
  /** When it was published, else when it was updated. */
  date: string | null;
  /** The date as it counts towards the entry's key, which must not change when more dates become readable. */
  keyDate: string | null;
  /** The date as written, for saying which one could not be read. */
  writtenDate: string;
}

export interface XmlFeedEntry extends FeedEntry {
  /** For the elements that a format adds, such as a position. */
  element: XmlElement;
}

export interface Feed<Entry extends FeedEntry = FeedEntry> {
  homePage: string | null;
  entries: Entry[];
}
