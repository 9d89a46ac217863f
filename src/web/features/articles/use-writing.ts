import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';
import { useCallback, useEffect, useRef, useState } from 'react';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/article-cache.ts';
import { discardUnsavedText, keepUnsavedText, sendUnsavedTexts } from '#web/lib/unsaved-texts.ts';
import {
  type ChangeValues,
  changesBetween,
  documentOf,
  type FormValues,
  isEmpty,
  valuesOf,
  withChanges,
} from './form-values.ts';
import type { Opening } from './opening.ts';
import { type Uploads, useUploads } from './use-uploads.ts';

interface WritingOptions extends Opening {
  kind: ArticleKind;
  subSection: string | undefined;
  /** What a new article's form opens with. */
  filledIn?: Partial<Article>;
  onSaved: (article: Article) => void;
}

interface Attempt {
  values: FormValues;
  /** A colleague's version, once the clashes with it have been settled. */
  onto?: Article;
  /** Brings back an article that was deleted meanwhile. */
  revive?: boolean;
}

export interface Writing {
  /** Names the form's unsaved text, and makes a repeated request create one article. */
  id: string;
  kind: ArticleKind;
  subSection: string | undefined;
  base: Article | undefined;
  /** The base's values, or a blank form's. */
  stored: FormValues;
  values: FormValues;
  change: ChangeValues;
  isChanged: boolean;
  uploads: Uploads;
  save: UseMutationResult<Article, Error, Attempt>;
}

/** `crypto.randomUUID` is missing on plain HTTP. */
function newFormId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** One form's values, from opening to saving. Whatever differs from the stored article is kept on the server. */
export function useWriting({
  kind,
  subSection,
  recovered,
  filledIn,
  onSaved,
  ...opening
}: WritingOptions): Writing {
  const { collection } = kind;
  const queryClient = useQueryClient();
  const [id] = useState(() => recovered?.id ?? newFormId());
  const [base, setBase] = useState(opening.base);
  const stored = valuesOf(kind, base ?? { subSection });
  const [first] = useState(() =>
    recovered
      ? withChanges(kind, stored, recovered.changes)
      : valuesOf(kind, base ?? { subSection, ...filledIn }),
  );
  const [values, setValues] = useState(first);
  const change = useCallback<ChangeValues>(
    (changesTo) => setValues((now) => ({ ...now, ...changesTo(now) })),
    [],
  );
  const uploads = useUploads(change);

  function update(article: Article, wanted: FormValues): Promise<Article> {
    const changes = changesBetween(valuesOf(kind, article), wanted);
    return api.updateArticle(collection, article.id, { ...changes, version: article.version });
  }

  /** A retry answers with what the first request created, which lacks anything typed since. */
  async function create(wanted: FormValues, key = id): Promise<Article> {
    const created = await api.createArticle(collection, { ...documentOf(wanted), subSection }, key);
    if (isEmpty(changesBetween(valuesOf(kind, created), wanted))) return created;
    setBase({ ...created, version: 1 });
    return update({ ...created, version: 1 }, wanted);
  }

  async function store({ values: wanted, onto = base, revive }: Attempt): Promise<Article> {
    if (!onto) return create(wanted);
    try {
      if (revive) await api.undeleteArticle(collection, onto.id).catch(unlessMissing);
      return await update(onto, wanted);
    } catch (error) {
      if (revive && hasStatus(error, 404)) return create(wanted, `${id}-revived`);
      throw error;
    }
  }

  const save = useMutation({
    mutationFn: store,
    onMutate: (attempt) => {
      setValues(attempt.values);
      if (attempt.onto) setBase(attempt.onto);
    },
    onSuccess: async (article) => {
      await Promise.all([discardUnsavedText(id), refreshArticles(queryClient)]);
      onSaved(article);
    },
  });

  const changes = changesBetween(stored, values);
  const isChanged = !isEmpty(changes) && (values !== first || Boolean(recovered));
  const kept = useRef({ values: first, base });
  useEffect(() => {
    if (kept.current.values === values && kept.current.base === base) return;
    kept.current = { values, base };
    if (!isChanged) return void discardUnsavedText(id);
    const place = { collection, subSection: subSection ?? '', articleId: base?.id ?? null };
    keepUnsavedText({ id, ...place, version: base?.version ?? null, changes });
  });
  useEffect(() => () => void sendUnsavedTexts(), []);

  return { id, kind, subSection, base, stored, values, change, isChanged, uploads, save };
}

/** Purged, or already brought back by someone else: the update that follows tells which. */
function unlessMissing(error: unknown): void {
  if (!hasStatus(error, 404)) throw error;
}
