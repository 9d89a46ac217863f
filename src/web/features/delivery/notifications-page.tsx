import { Divider, Group, NativeSelect, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { FILTER_LABELS } from '#shared/alert-filter.ts';
import type { Notifications, Preferences } from '#shared/api/delivery.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { TAGS } from '#shared/articles/kinds.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
import { toggled } from '#web/lib/forms/use-form.ts';
import { useMayWrite, useSession } from '#web/lib/session.ts';
import { BusyButton } from '#web/ui/buttons.tsx';
import { Checkbox, ChoiceGroup, Picker, RadioGroup } from '#web/ui/choices.tsx';
import { Form, FormError } from '#web/ui/form.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { LoadedCard } from '#web/ui/states.tsx';
import { carriesAlerts, DeliveryLog, Explanation, TestButton } from './deliveries.tsx';
import { FilterFields } from './filter-fields.tsx';

const FREQUENCIES = [
  { value: 'immediate', label: 'Immediately' },
  { value: 'daily', label: 'In one daily summary' },
  { value: 'none', label: 'None' },
] as const;

const HOURS = Array.from({ length: 24 }, (_, hour) => ({
  value: String(hour),
  label: `${String(hour).padStart(2, '0')}:00`,
}));

const LABELS = {
  alerts: 'New alerts',
  ...FILTER_LABELS,
  sectors: 'Follow new articles',
  brief: 'Daily Brief',
  hour: 'Daily emails at',
};

/** The same shape as in the server's reply to a conflicting edit. */
function flat({ preferences, version }: Notifications): Versioned<Preferences> {
  return { ...preferences, version };
}

function alwaysSent(chains: string[]): string {
  const escalated =
    chains.length > 0 ? ` So do escalations: you are a step in “${chains.join('” and “')}”.` : '';
  return `Whatever you choose, alerts on the watches that you own, and those assigned to you, come at once.${escalated}`;
}

function PreferencesForm({ saved }: { saved: Notifications }): ReactNode {
  const reread = useReread('delivery');
  const { timeZone: here } = Intl.DateTimeFormat().resolvedOptions();
  const opened = { ...flat(saved), ...(!saved.chosen && { timeZone: here }) };
  const form = useEditForm<Preferences, Versioned<Preferences>, Preferences>({
    name: 'notifications',
    stored: opened,
    labels: LABELS,
    valuesOf: ({ version: _version, ...preferences } = opened) => preferences,
    documentOf: (values) => values,
    update: async (stored, changes) => flat(await api.savePreferences({ ...stored, ...changes })),
    onSaved: () => {
      showNotice({ message: 'Notifications saved.', seconds: 4 });
      return reread();
    },
  });
  const { change } = form;
  const mayWrite = useMayWrite();
  const { alerts, sectors, hour, timeZone } = form.values;
  const timeZones = [...new Set(['UTC', timeZone, ...Intl.supportedValuesOf('timeZone')])].sort();

  return (
    <Form form={form}>
      <Stack gap="md">
        {mayWrite ? (
          <>
            <RadioGroup
              legend="New alerts"
              description={alwaysSent(saved.chains)}
              options={FREQUENCIES}
              {...form.bind('alerts')}
            />
            {alerts !== 'none' && <FilterFields levels={SEVERITY_LEVELS} form={form} />}
            <Divider />
          </>
        ) : (
          <RadioGroup legend="How often" options={FREQUENCIES.slice(0, 2)} {...form.bind('alerts')} />
        )}
        <ChoiceGroup
          legend="Follow new articles"
          description={
            alerts === 'daily' ? 'They come in your daily summary.' : 'They come when they are published.'
          }
        >
          {TAGS.map((sector) => (
            <Checkbox
              key={sector}
              label={sector}
              value={sectors.includes(sector)}
              onChange={() => change({ sectors: toggled(sectors, sector) })}
            />
          ))}
        </ChoiceGroup>
        {mayWrite && (
          <ChoiceGroup legend="Daily Brief">
            <Checkbox label="Send me the Daily Brief each day" {...form.bind('brief')} />
          </ChoiceGroup>
        )}
        <Group align="flex-end" gap="sm">
          <Picker
            label="Daily emails at"
            data={HOURS}
            value={String(hour)}
            onChange={(chosen) => change({ hour: Number(chosen) })}
          />
          <NativeSelect label="Time zone" data={timeZones} {...form.field('timeZone')} />
        </Group>
        <FormError form={form} />
        <Group gap="xs">
          <BusyButton type="submit" busy={form.isPending}>
            Save notifications
          </BusyButton>
          {saved.email.available && <TestButton send={api.testOwnEmail}>Send me a test</TestButton>}
        </Group>
      </Stack>
    </Form>
  );
}

function whatToExpect({ available, ceiling }: Notifications['email'], getsAlerts: boolean): string {
  if (!available)
    return 'This portal sends no email at present. Your choices are kept until an admin turns it on.';
  const above =
    carriesAlerts(ceiling) || !getsAlerts
      ? 'Anything above that arrives'
      : 'Alerts arrive as their kind and level, and articles above that';
  return `Email carries up to TLP:${ceiling}. ${above} as a count and a link. An admin sets this ceiling.`;
}

export function NotificationsPage(): ReactNode {
  const address = useSession().data?.user?.email;
  const mayWrite = useMayWrite();
  const notifications = useQuery({ queryKey: ['delivery', 'notifications'], queryFn: api.notifications });
  return (
    <Page title="Notifications" subtitle={`What is sent to ${address}.`}>
      <LoadedCard query={notifications} what="your choices">
        {(saved) => (
          <Stack>
            <Explanation>{whatToExpect(saved.email, mayWrite)}</Explanation>
            <PreferencesForm saved={saved} />
          </Stack>
        )}
      </LoadedCard>
      <DeliveryLog scope="own" />
    </Page>
  );
}
