export interface MentionTables {
  /** `key` is the type and the value, the same for every spelling. */
  mentions: { articleSeq: number; key: string };
  mention_scans: {
    articleSeq: number;
    /** The version of the actor names that the article was last scanned with. */
    namesVersion: string;
    /** The actor that a threat-actor article is about. */
    actorName: string | null;
  };
}
