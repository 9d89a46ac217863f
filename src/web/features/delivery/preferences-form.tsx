import { Group, NativeSelect, Stack } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { Notifications, Preferences } from '#shared/api/delivery.ts';
import { TAGS } from '#shared/articles/tags.ts';
import { api } from '#web/lib/api.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Choice, ChoiceGroup } from '#web/ui/choices.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { RadioGroup } from '#web/ui/radio-group.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { TestButton } from './test-button.tsx';

const FREQUENCIES = [
  { value: 'immediate', label: 'Immediately' },
  { value: 'daily', label: 'In one daily summary' },
  { value: 'none', label: 'None' },
] as const;

const HOURS = Array.from({ length: 24 }, (_, hour) => ({
  value: String(hour),
  label: `${String(hour).padStart(2, '0')}:00`,
}));

function initialOf({ preferences, chosen }: Notifications): Preferences {
  return chosen
    ? preferences
    : { ...preferences, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };
}

export function PreferencesForm({ saved }: { saved: Notifications }): ReactNode {
  const queryClient = useQueryClient();
  const [values, setValues] = useState(() => initialOf(saved));
  const { alerts, sectors, brief, hour, timeZone } = values;
  const change = (changes: Partial<Preferences>): void => setValues({ ...values, ...changes });
  const timeZones = [...new Set(['UTC', timeZone, ...Intl.supportedValuesOf('timeZone')])].sort();
  const save = useMutation({
    mutationFn: api.savePreferences,
    onSuccess: () => {
      showNotice({ message: 'Notifications saved.', seconds: 4 });
      return queryClient.invalidateQueries({ queryKey: ['delivery'] });
    },
  });

  function toggle(sector: Preferences['sectors'][number]): void {
    change({
      sectors: sectors.includes(sector) ? sectors.filter((each) => each !== sector) : [...sectors, sector],
    });
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    save.mutate(values);
  }

  return (
    <form onSubmit={submit}>
      <Stack gap="md">
        <RadioGroup
          legend="New alerts"
          options={FREQUENCIES}
          value={alerts}
          onChange={(chosen) => change({ alerts: chosen })}
        />
        <ChoiceGroup
          legend="Follow new articles"
          description={
            alerts === 'daily' ? 'They come in your daily summary.' : 'They come when they are published.'
          }
        >
          {TAGS.map((sector) => (
            <Choice
              key={sector}
              type="checkbox"
              label={sector}
              checked={sectors.includes(sector)}
              onChange={() => toggle(sector)}
            />
          ))}
        </ChoiceGroup>
        <ChoiceGroup legend="Daily Brief">
          <Choice
            type="checkbox"
            label="Send me the Daily Brief each day"
            checked={brief}
            onChange={() => change({ brief: !brief })}
          />
        </ChoiceGroup>
        <Group align="flex-end" gap="sm">
          <NativeSelect
            label="Daily emails at"
            data={HOURS}
            value={String(hour)}
            onChange={({ target }) => change({ hour: Number(target.value) })}
          />
          <NativeSelect
            label="Time zone"
            data={timeZones}
            value={timeZone}
            onChange={({ target }) => change({ timeZone: target.value })}
          />
        </Group>
        {save.error && <InlineError message={save.error.message} />}
        <Group gap="xs">
          <BusyButton type="submit" busy={save.isPending}>
            Save notifications
          </BusyButton>
          {saved.email.available && <TestButton send={api.testOwnEmail}>Send me a test</TestButton>}
        </Group>
      </Stack>
    </form>
  );
}
