import { Button, Menu } from '@mantine/core';
import { IconCopy, IconPencilPlus } from '@tabler/icons-react';
import type { ComponentType, ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import type { EntityPage as Found } from '#shared/api/entities.ts';
import { createAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { ENTITY_TYPES, type Entity, entityLabel, isIndicator } from '#shared/entities.ts';
import { FLAWS_ADDRESS, OUR_STATE } from '#shared/flaws.ts';
import { cut } from '#shared/text.ts';
import { watchAlertsAddress } from '#web/lib/address.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { type EntityView, useEntity } from '#web/lib/entities.ts';
import { useMayWrite } from '#web/lib/session.ts';
import { AddToBrief } from '#web/ui/add-to-brief.tsx';
import { LinkButton, TextLink } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { copyLines } from '#web/ui/copy-lines.ts';
import { AppearsWith, MentionsChart } from '#web/ui/entities/activity.tsx';
import { DetailList, ExposureList, SourceLinks } from '#web/ui/entities/overview.tsx';
import { missingNote, useCredits } from '#web/ui/entities/reference-notes.ts';
import { Timeline } from '#web/ui/entities/timeline.tsx';
import { Page } from '#web/ui/page.tsx';
import { Failure, Loaded } from '#web/ui/states.tsx';
import classes from './entity-page.module.css';

interface Parts {
  /** What we are doing about a vulnerability, and the button that changes it. */
  FlawStatus: ComponentType<{ cve: string }>;
}

const HEADING_LENGTH = 160;
const { threatActorArticles } = ARTICLE_KINDS;

/** Opens the form for a threat-actor article, with the actor's names filled in. */
function StartProfile({
  name,
  otherNames,
  isFirst,
}: {
  name: string;
  otherNames: string[];
  isFirst: boolean;
}): ReactNode {
  const filledIn = new URLSearchParams({ title: name });
  if (otherNames.length > 0) filledIn.set('overview', `Also known as ${otherNames.join(', ')}.`);
  return (
    <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button
          variant={isFirst ? 'filled' : 'default'}
          leftSection={<IconPencilPlus size={16} aria-hidden />}
        >
          {isFirst ? 'Start a profile' : 'Start another profile'}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {threatActorArticles.subSections.map(({ slug, label }) => (
          <Menu.Item
            key={slug}
            component={Link}
            to={`${createAddress(threatActorArticles, slug)}?${filledIn}`}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function Actions({ page: { type, value, name, facts, coveredBy } }: { page: Found }): ReactNode {
  const mayWrite = useMayWrite();
  if (isIndicator(type)) {
    const icon = <IconCopy size={16} aria-hidden />;
    return (
      <>
        <Button variant="default" leftSection={icon} onClick={() => copyLines([value])}>
          Copy
        </Button>
        {name !== value && (
          <Button variant="default" leftSection={icon} onClick={() => copyLines([name])}>
            Copy defanged
          </Button>
        )}
      </>
    );
  }
  if (type === 'supplier' || type === 'product') {
    return (
      <>
        <LinkButton variant="default" to={watchAlertsAddress(value)}>
          Its alerts
        </LinkButton>
        {type === 'product' && (
          <LinkButton
            variant="default"
            to={`${FLAWS_ADDRESS}?${new URLSearchParams({ stage: 'all', watchId: value })}`}
          >
            Its vulnerabilities
          </LinkButton>
        )}
        <LinkButton variant="default" to={`/watchlist/${type}s?${new URLSearchParams({ q: name })}`}>
          On the watchlist
        </LinkButton>
      </>
    );
  }
  if (type !== 'actor' || !mayWrite) return null;
  // The other names of a shared name belong to different actors.
  const otherNames = Array.isArray(facts.otherNames) && !facts.ambiguous ? facts.otherNames.map(String) : [];
  return <StartProfile name={name} otherNames={otherNames} isFirst={coveredBy.length === 0} />;
}

/** Left out for a reader, who sees no watchlist, unless we have written about it. */
function ForUs({
  page: { type, value, exposure, coveredBy },
  FlawStatus,
}: { page: Found } & Parts): ReactNode {
  const seesWatchlist = useMayWrite();
  if (!seesWatchlist && coveredBy.length === 0) return null;
  const isOurs = type === 'supplier' || type === 'product';
  return (
    <Card title="What this means for us">
      {coveredBy.length > 0 && (
        <p className={classes.line}>
          <strong>{type === 'actor' ? 'We have a profile:' : 'We have written about it:'}</strong>{' '}
          <SourceLinks sources={coveredBy} />
        </p>
      )}
      {exposure.length > 0 && (
        <CardBody>
          <ExposureList exposure={exposure} />
        </CardBody>
      )}
      {exposure.length === 0 && seesWatchlist && (
        <p className={classes.line} data-quiet>
          {isOurs
            ? 'It is on our watchlist, and has no open alert.'
            : 'Nothing that the portal holds ties it to our watchlist.'}
        </p>
      )}
      {type === 'cve' && seesWatchlist && (
        <div className={classes.state}>
          <strong>{OUR_STATE}:</strong>
          <FlawStatus cve={value} />
        </div>
      )}
    </Card>
  );
}

function SearchFor({ text }: { text: string }): ReactNode {
  return (
    <TextLink inherit underline="always" to={`/search?q=${encodeURIComponent(text.slice(0, 1000))}`}>
      Search for it as text
    </TextLink>
  );
}

function Report({ page, view, ...parts }: { page: Found; view: EntityView } & Parts): ReactNode {
  const { type, value, name, facts, appearsWith } = page;
  // The card above the facts has it.
  const details = page.details.filter(({ label }) => label !== OUR_STATE);
  const showsAttack =
    [page, ...appearsWith].some((each) => each.type === 'technique' && each.name !== each.value) ||
    details.some(({ text }) => text.includes('ATT&CK'));
  const credits = useCredits(type === 'cve' ? [facts] : [], showsAttack);
  const missing = missingNote(page.missing);
  const shown = name.length > HEADING_LENGTH ? [{ label: 'In full', text: name }, ...details] : details;

  return (
    <>
      <ForUs page={page} {...parts} />
      <div className={classes.columns}>
        <div>
          {(shown.length > 0 || missing) && (
            <Card title="Facts">
              {shown.length > 0 && (
                <CardBody>
                  <DetailList details={shown} />
                </CardBody>
              )}
              {missing && (
                <p className={classes.line} data-quiet>
                  {missing}
                </p>
              )}
            </Card>
          )}
          <MentionsChart page={page} />
        </div>
        <div>
          <AppearsWith page={page} />
        </div>
      </div>
      <Timeline page={page} view={view}>
        <p>
          {isIndicator(type) && 'That does not make it harmless. '}
          This page fills as articles and feeds name it.{' '}
          <SearchFor text={type === 'supplier' || type === 'product' ? name : value} />
        </p>
      </Timeline>
      {credits && <p className={classes.credits}>{credits}</p>}
    </>
  );
}

function KnownType({ entity, ...parts }: { entity: Entity } & Parts): ReactNode {
  const view = useEntity(entity);
  const mayWrite = useMayWrite();
  const { data, error } = view.query;
  if (error && (hasStatus(error, 400) || hasStatus(error, 404))) {
    const isNewActor = entity.type === 'actor' && mayWrite;
    return (
      <Page
        title={entityLabel(entity)}
        actions={isNewActor && <StartProfile name={entity.value} otherNames={[]} isFirst />}
      >
        <Card>
          <Failure message={error.message}>
            {entity.type !== 'supplier' && entity.type !== 'product' && <SearchFor text={entity.value} />}
          </Failure>
        </Card>
      </Page>
    );
  }
  return (
    <Page
      title={data ? cut(data.name, HEADING_LENGTH) : entityLabel(entity)}
      subtitle={data && entityLabel(data)}
      actions={
        data && (
          <>
            <AddToBrief subject={{ kind: 'entity', type: data.type, value: data.value }} />
            <Actions page={data} />
          </>
        )
      }
    >
      <Loaded query={view.query} loading="Loading..." failed="Failed to load this page.">
        {(page) => <Report page={page} view={view} {...parts} />}
      </Loaded>
    </Page>
  );
}

/** The router's parameters would turn a URL's own `%2F` into a slash. */
function entityAt(pathname: string): Entity | null {
  const [, , written, value = ''] = pathname.split('/');
  const type = ENTITY_TYPES.find((each) => each === written);
  try {
    return type ? { type, value: decodeURIComponent(value) } : null;
  } catch {
    return null;
  }
}

export function EntityPage(parts: Parts): ReactNode {
  const entity = entityAt(useLocation().pathname);
  if (entity) return <KnownType entity={entity} {...parts} />;
  return (
    <Page title="Unknown Address">
      <Card>
        <Failure message="This is not the address of a CVE, actor, technique, indicator, place, supplier or product." />
      </Card>
    </Page>
  );
}
