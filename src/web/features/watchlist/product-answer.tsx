import { Button, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ProductAnswer as Answer, AskedProduct, ProductAnswers } from '#shared/api/product-answers.ts';
import { combineTexts } from '#shared/text.ts';
import { otherNamesOf } from '#shared/watches/fields.ts';
import { MOST_PRODUCTS_ASKED } from '#shared/watches/kinds.ts';
import { watchAlertsAddress } from '#web/lib/address.ts';
import { api, useSteadyQuery } from '#web/lib/api.ts';
import { counted, formatCount } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { Badge } from '#web/ui/badges.tsx';
import { noticeFailure, showNotice } from '#web/ui/notice.tsx';
import classes from './product-answer.module.css';
import { useRereadWatches } from './queries.ts';

const NO_CATALOGUE: string =
  'The catalogue of exploited vulnerabilities has not been collected yet, so no product can match it. An admin can run it under Sources.';

let gathering: { products: AskedProduct[]; reply: Promise<ProductAnswers> } | undefined;

/** Batches the products of all a table's rows into one request. Null while there is no catalogue. */
async function askWithOthers(product: AskedProduct): Promise<Answer | null> {
  if (!gathering || gathering.products.length === MOST_PRODUCTS_ASKED) {
    const products: AskedProduct[] = [];
    const reply = new Promise((resolve) => setTimeout(resolve)).then(() => {
      if (gathering?.products === products) gathering = undefined;
      return api.previewProducts(products);
    });
    gathering = { products, reply };
  }
  const place = gathering.products.push(product) - 1;
  const { catalogueSize, items } = await gathering.reply;
  return (catalogueSize > 0 && items[place]) || null;
}

function useProductAnswer(product: AskedProduct): UseQueryResult<Answer | null> {
  const asked = {
    id: product.id,
    vendor: product.vendor,
    name: product.name,
    otherNames: otherNamesOf(product),
  };
  return useSteadyQuery(['watchlist', 'products', 'answer', asked], () => askWithOthers(asked));
}

/** How many of the stored products match no entry. Null while there is no catalogue. */
function useCountWithoutEntry(): number | null | undefined {
  async function read(): Promise<number | null> {
    const [{ catalogueSize }, { total }] = await Promise.all([
      api.previewProducts([]),
      api.watches('products', { catalogueEntries: 'none', limit: 0 }),
    ]);
    return catalogueSize > 0 ? total : null;
  }
  return useQuery({ queryKey: ['watchlist', 'products', 'without entry'], queryFn: read }).data;
}

/** Says how many products match nothing in the catalogue. `count` is null while there is no catalogue. */
export function NoEntryNotice({
  count,
  children,
}: {
  count: number | null;
  children?: ReactNode;
}): ReactNode {
  if (count === 0 && !children) return null;
  const subject = counted(count ?? 0, 'product matches', 'products match');
  return (
    <div role="note" className={classes.notice}>
      <p>
        {count === null ? NO_CATALOGUE : `${subject} no entry in the catalogue of exploited vulnerabilities.`}
      </p>
      {children}
    </div>
  );
}

/** The notice for the stored products, with the switch that lists only those. */
export function NoEntryFilter({
  isOn,
  onChange,
}: {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): ReactNode {
  const count = useCountWithoutEntry();
  if (count === undefined) return null;
  const hasSwitch = isOn || (count ?? 0) > 0;
  return (
    <NoEntryNotice count={count}>
      {hasSwitch && (
        <Button variant="default" size="compact-xs" onClick={() => onChange(!isOn)}>
          {isOn ? 'Show all products' : 'Show only these'}
        </Button>
      )}
    </NoEntryNotice>
  );
}

const TYPING_PAUSE_MS = 400;
const FAILED = 'Could not be checked.';

type OnPick = (name: string) => void;

function Counts({ answer: { strong, possible } }: { answer: Answer }): ReactNode {
  return (
    <span className={classes.counts}>
      {strong > 0 && <Badge tone="accent">{formatCount(strong)} strong</Badge>}
      {possible > 0 && <Badge>{formatCount(possible)} possible</Badge>}
      {strong + possible === 0 && <Badge tone="warning">No entry</Badge>}
    </span>
  );
}

function Matches({ matches }: Pick<Answer, 'matches'>): ReactNode {
  return (
    <ul aria-label="Catalogue entries" className={classes.matches}>
      {matches.map(({ vendor, product, confidence, count }) => (
        <li key={`${vendor} ${product} ${confidence}`}>
          <bdi>
            {vendor}: {product}
          </bdi>
          <span>
            {formatCount(count)} {confidence}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Nearest({ nearest, onPick }: Pick<Answer, 'nearest'> & { onPick?: OnPick }): ReactNode {
  if (!onPick) return <p>The nearest names in it: {nearest.map(({ name }) => name).join('; ')}.</p>;
  return (
    <>
      <p>If it is one of these, add that as another name:</p>
      <div className={classes.nearest}>
        {nearest.map(({ name }) => (
          <Button
            key={name}
            variant="default"
            size="compact-xs"
            leftSection={<IconPlus size={12} aria-hidden />}
            aria-label={`Add the name ${name}`}
            onClick={() => onPick(name)}
          >
            {name}
          </Button>
        ))}
      </div>
    </>
  );
}

function Details({ answer: { matches, nearest }, onPick }: { answer: Answer; onPick?: OnPick }): ReactNode {
  return (
    <div className={classes.details}>
      {matches.length > 0 ? (
        <Matches matches={matches} />
      ) : (
        <p>Either no flaw in it is known to be exploited, or the catalogue calls it something else.</p>
      )}
      {nearest.length > 0 && <Nearest nearest={nearest} onPick={onPick} />}
    </div>
  );
}

/** A table's cell: which entries of the catalogue of exploited vulnerabilities the product matches. */
export function ProductAnswer({ product, onPick }: { product: AskedProduct; onPick?: OnPick }): ReactNode {
  const { data: answer, isError } = useProductAnswer(product);
  if (isError) return <span className={classes.hint}>{FAILED}</span>;
  if (answer === undefined) return null;
  if (answer === null) return <span className={classes.hint}>No catalogue yet</span>;

  const [first] = answer.matches;
  return (
    <details className={classes.answer}>
      <summary>
        <Counts answer={answer} />
        <bdi className={classes.hint}>
          {first ? `${first.vendor}: ${first.product}` : answer.nearest.length > 0 && 'See the nearest names'}
          {answer.matches.length > 1 && ` and ${formatCount(answer.matches.length - 1)} more`}
        </bdi>
      </summary>
      <Details answer={answer} onPick={onPick} />
    </details>
  );
}

/** The same for a stored product, where picking a name saves it. */
export function WatchedProductAnswer({ product }: { product: AskedProduct & { id: string } }): ReactNode {
  const { id, version } = product;
  const reread = useRereadWatches('products');
  const adding = useAction({
    send: (name: string) =>
      api.changeWatch('products', id, {
        otherNames: [...new Set([...otherNamesOf(product), name])],
        // A script may have stored a text of its own as `version`.
        ...(typeof version === 'number' && { version }),
      }),
    onSuccess: async (_saved, name) => {
      await reread();
      showNotice({
        message: `${product.name} is now also watched as ${name}.`,
        action: { label: 'Its alerts', to: watchAlertsAddress(id) },
      });
    },
    onError: noticeFailure('The name was not added.', reread),
  });
  return <ProductAnswer product={product} onPick={adding.mutate} />;
}

interface TypedProps {
  id?: string;
  vendor: string;
  name: string;
  /** One on each line. */
  otherNames: string;
  onChange: (otherNames: string) => void;
}

/** The same in the form, as the product is typed. */
export function TypedProductAnswer({ id, vendor, name, otherNames, onChange }: TypedProps): ReactNode {
  const [typed] = useDebouncedValue([vendor, name, otherNames].join('\n'), TYPING_PAUSE_MS);
  const [settledVendor = '', settledName = '', ...others] = typed.split('\n');
  return (
    <section aria-label="Known exploited flaws" aria-live="polite" className={classes.typed}>
      <Text component="h3" fz="sm" fw={500}>
        Known exploited flaws
      </Text>
      {settledName.trim() ? (
        <OpenAnswer
          product={{ id, vendor: settledVendor, name: settledName, otherNames: others }}
          onPick={(picked) => onChange(combineTexts(otherNames.trim(), picked))}
        />
      ) : (
        <p className={classes.hint}>Type the product to see which entries of the catalogue it matches.</p>
      )}
    </section>
  );
}

function OpenAnswer({ product, onPick }: { product: AskedProduct; onPick: OnPick }): ReactNode {
  const { data: answer, isError } = useProductAnswer(product);
  if (isError || !answer) {
    return (
      <p className={classes.hint}>{isError ? FAILED : answer === null ? NO_CATALOGUE : 'Checking...'}</p>
    );
  }
  return (
    <>
      <Counts answer={answer} />
      <Details answer={answer} onPick={onPick} />
    </>
  );
}
