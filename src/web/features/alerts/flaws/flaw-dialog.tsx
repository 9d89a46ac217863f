import { Text, Textarea, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import type { Flaw, FlawEdit } from '#shared/api/flaws.ts';
import { FLAW_STATES, type FlawState, ownersOf, stateLabel } from '#shared/flaws.ts';
import { combineTexts } from '#shared/text.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { flawsApi } from '#web/lib/api/flaws.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
import { RadioGroup } from '#web/ui/choices.tsx';
import { FormDialog } from '#web/ui/form.tsx';
import { showNotice } from '#web/ui/notice.tsx';

interface Values {
  state: FlawState | '';
  owner: string;
  dueDate: string;
  note: string;
}

const LABELS = { state: 'State', owner: 'Owner', dueDate: 'Due date', note: 'Note' };
const STATES = [null, ...FLAW_STATES].map((state) => ({
  value: state ?? ('' as const),
  label: stateLabel({ state, stage: null }),
}));

function valuesOf(flaw: Flaw | undefined): Values {
  const { state, owner, dueDate, note = '' } = flaw ?? {};
  return { state: state ?? '', owner: owner ?? '', dueDate: dueDate ?? '', note };
}

function documentOf({ state, owner, dueDate, note }: Values): FlawEdit {
  return { state: state || null, owner: owner.trim() || null, dueDate: dueDate || null, note };
}

export function FlawDialog({ flaw, onClose }: { flaw: Flaw; onClose: () => void }): ReactNode {
  const { cve, name, catalogueDueDate } = flaw;
  const colleaguesId = useId();
  const colleagues = useQuery({ queryKey: ['assignees'], queryFn: api.alertAssignees }).data?.items;
  const reread = useReread('alerts', ['articles', 'entity']);
  const form = useEditForm({
    name: `flaw ${cve}`,
    stored: flaw,
    valuesOf,
    documentOf,
    labels: LABELS,
    update: (_, changes) => flawsApi.change(cve, changes),
    textOf: (field, { state }) =>
      field === 'state' ? stateLabel({ state: state || null, stage: null }) : undefined,
    combine: (field, theirs, mine) => (field === 'note' ? combineTexts(theirs.note, mine.note) : undefined),
    onSaved: async (saved) => {
      // Before the lists are read again, since it may then leave the one that shows it.
      showNotice({ message: `${cve} is saved: ${stateLabel(saved).toLowerCase()}.`, seconds: 6 });
      await reread();
    },
    onDone: onClose,
  });
  const usualOwners = ownersOf({ ...flaw, owner: null });

  return (
    <FormDialog title={cve} size="small" onClose={onClose} action="Save" mutation={form}>
      {name && (
        <Text fz={13} c="dimmed" dir="auto">
          {name}
        </Text>
      )}
      <RadioGroup legend="State" options={STATES} stacked {...form.bind('state')} />
      <TextInput
        type="email"
        label="Owner"
        description={usualOwners ? `Without one, it is with ${usualOwners}.` : 'An email address.'}
        list={colleaguesId}
        maxLength={300}
        {...form.field('owner')}
      />
      <TextInput
        type="date"
        label="Due date"
        description={catalogueDueDate && `The catalogue’s is ${writtenDay(catalogueDueDate)}.`}
        {...form.field('dueDate')}
      />
      <datalist id={colleaguesId}>
        {colleagues?.map((email) => (
          <option key={email} value={email} />
        ))}
      </datalist>
      <Textarea
        label="Note"
        description="Such as the ticket, or what was done."
        rows={2}
        resize="vertical"
        maxLength={2000}
        {...form.field('note')}
      />
    </FormDialog>
  );
}
