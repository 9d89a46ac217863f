import { Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { describeFilter, FILTER_LABELS, filterOf } from '#shared/alert-filter.ts';
import type { Channel } from '#shared/api/delivery.ts';
import type { Chain, ChainSettings, Step } from '#shared/api/escalation.ts';
import { describeStep, LONGEST_WAIT_MINUTES, MOST_STEPS } from '#shared/escalation.ts';
import { counted } from '#shared/text.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { type EditFormState, useEditForm } from '#web/lib/forms/use-edit-form.ts';
import { usePeople } from '#web/lib/people.ts';
import { IconButton, SmallButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { ChoiceGroup } from '#web/ui/choices.tsx';
import { CellDetail, type Column, LoadedTable } from '#web/ui/data-table.tsx';
import { ConfirmDialog, FormDialog, RequiredInput, useQuestion } from '#web/ui/form.tsx';
import { Empty } from '#web/ui/states.tsx';
import classes from './escalation.module.css';
import { FilterFields } from './filter-fields.tsx';

const LEVELS = ['severe', 'extreme'] as const;

/** `to` is the step's kind and id, with a space between them. */
interface TypedStep {
  minutes: string;
  to: string;
}

const NEW_STEP: TypedStep = { minutes: '15', to: '' };

interface Values extends Omit<ChainSettings, 'steps'> {
  steps: TypedStep[];
}

interface Option {
  value: string;
  label: string;
}

function valuesOf(chain: Chain | undefined): Values {
  const steps = chain?.steps.map(({ afterMinutes, kind, id }) => ({
    minutes: String(afterMinutes),
    to: `${kind} ${id}`,
  }));
  const { name = '', lowestLevel = 'severe' } = chain ?? {};
  return { name, ...filterOf(chain), lowestLevel, steps: steps ?? [NEW_STEP] };
}

function stepOf({ minutes, to }: TypedStep): Step {
  const kind = to.startsWith('channel ') ? 'channel' : 'person';
  return { afterMinutes: Number(minutes), kind, id: to.slice(kind.length + 1) };
}

/** Those who can be chosen, and those in the chain who no longer can. */
function useAddressees(channels: Channel[], chain?: Chain): { group: string; items: Option[] }[] {
  const people = usePeople()
    .filter(({ role, disabled }) => role !== 'reader' && !disabled)
    .map(({ id, email }) => ({ value: `person ${id}`, label: email }));
  const hooks = channels
    .filter(({ kind }) => kind !== 'email')
    .map(({ id, name }) => ({ value: `channel ${id}`, label: name }));
  const others = (chain?.steps ?? [])
    .map(({ kind, id, name }) => ({ value: `${kind} ${id}`, label: name }))
    .filter(({ value }) => ![...people, ...hooks].some((option) => option.value === value));
  return [
    { group: 'People', items: people },
    { group: 'Channels', items: hooks },
    { group: 'Chosen earlier', items: others },
  ].filter(({ items }) => items.length > 0);
}

interface StepFieldsProps {
  form: EditFormState<Values, Chain>;
  addressees: ReturnType<typeof useAddressees>;
}

function StepFields({ form: { values, change, errorOf }, addressees }: StepFieldsProps): ReactNode {
  const { steps } = values;
  const addButton = useRef<HTMLButtonElement>(null);
  const rows = steps.map((step, index) => ({ step, index, name: `Step ${index + 1}` }));

  function remove(index: number): void {
    change({ steps: steps.toSpliced(index, 1) });
    addButton.current?.focus();
  }

  return (
    <ChoiceGroup
      legend="While nobody acknowledges it"
      description="Each step waits, then mails a person or posts to a channel, whatever they have chosen for other alerts."
      stacked
    >
      {rows.map(({ step, index, name }) => (
        <fieldset key={name} aria-label={name} className={classes.step}>
          <TextInput
            label="Minutes"
            type="number"
            min={1}
            max={LONGEST_WAIT_MINUTES}
            required
            withAsterisk={false}
            error={errorOf(`steps.${index}.afterMinutes`)}
            value={step.minutes}
            onChange={({ target }) =>
              change({ steps: steps.with(index, { ...step, minutes: target.value }) })
            }
          />
          <NativeSelect
            label="Then tell"
            required
            withAsterisk={false}
            data={[{ value: '', label: 'Choose…' }, ...addressees]}
            error={errorOf(`steps.${index}.id`)}
            value={step.to}
            onChange={({ target }) => change({ steps: steps.with(index, { ...step, to: target.value }) })}
          />
          {steps.length > 1 && (
            <IconButton icon={IconX} label={`Remove step ${index + 1}`} onClick={() => remove(index)} />
          )}
        </fieldset>
      ))}
      {steps.length < MOST_STEPS && (
        <SmallButton
          ref={addButton}
          leftSection={<IconPlus size={14} aria-hidden />}
          onClick={() => change({ steps: [...steps, NEW_STEP] })}
        >
          Add step
        </SmallButton>
      )}
    </ChoiceGroup>
  );
}

interface ChainDialogProps {
  /** Absent for a new one. */
  chain?: Chain;
  channels: Channel[];
  onClose: () => void;
}

function ChainDialog({ chain, channels, onClose }: ChainDialogProps): ReactNode {
  const addressees = useAddressees(channels, chain);
  const nameOf = (to: string): string =>
    addressees.flatMap(({ items }) => items).find(({ value }) => value === to)?.label ?? 'someone else';
  const form = useEditForm<Values, Chain, ChainSettings>({
    name: `escalation chain ${chain?.id}`,
    stored: chain,
    labels: { name: 'Name', ...FILTER_LABELS, steps: 'Steps' },
    valuesOf,
    documentOf: ({ steps, ...values }) => ({ ...values, steps: steps.map(stepOf) }),
    textOf: (name, { steps }) =>
      name === 'steps'
        ? steps.map((step) => describeStep({ ...stepOf(step), name: nameOf(step.to) })).join('; then ')
        : undefined,
    create: api.addChain,
    update: ({ id }, changes) => api.changeChain(id, changes),
    onSaved: useReread('delivery'),
    onDone: onClose,
  });
  return (
    <FormDialog
      title={chain ? `Edit ${chain.name}` : 'Add escalation chain'}
      size="medium"
      action="Save chain"
      mutation={form}
      onClose={onClose}
    >
      <RequiredInput label="Name" maxLength={100} {...form.field('name')} />
      <FilterFields levels={LEVELS} form={form} />
      <StepFields form={form} addressees={addressees} />
    </FormDialog>
  );
}

function ChainActions({ chain: { id, name }, onEdit }: { chain: Chain; onEdit: () => void }): ReactNode {
  const [ask, question] = useQuestion();
  const remove = useAction({ send: () => api.deleteChain(id), onSuccess: useReread('delivery') });
  return (
    <Group gap={6} wrap="nowrap">
      <SmallButton aria-label={`Edit ${name}`} onClick={onEdit}>
        Edit
      </SmallButton>
      <SmallButton aria-label={`Delete ${name}`} onClick={ask}>
        Delete
      </SmallButton>
      <ConfirmDialog {...question} title={`Delete ${name}?`} action="Delete chain" mutation={remove}>
        Incidents that are waiting go no further along it.
      </ConfirmDialog>
    </Group>
  );
}

function Warning({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text size="xs" c="var(--wf-warning)">
      {children}
    </Text>
  );
}

function Steps({ steps }: Chain): ReactNode {
  const [first] = steps;
  const shared = steps.every(({ problem }) => problem === first?.problem) && first?.problem;
  return (
    <>
      <ol className={classes.steps}>
        {steps.map(({ kind, id, name, afterMinutes, problem }, index) => (
          <li key={`${kind} ${id}`}>
            After {counted(afterMinutes, index === 0 ? 'minute' : 'more minute')}: {name}
            {problem && !shared && <Warning>Skipped. {problem}</Warning>}
          </li>
        ))}
      </ol>
      {shared && <Warning>Nobody is told. {shared}</Warning>}
    </>
  );
}

const COLUMNS: Column<Chain>[] = [
  {
    heading: 'Chain',
    look: 'title',
    cell: (chain) => (
      <>
        {chain.name}
        <CellDetail>{describeFilter(chain)}</CellDetail>
      </>
    ),
  },
  { heading: 'Who is told', width: '42%', cell: (chain) => <Steps {...chain} /> },
];

/** Who hears of a severe incident that nobody acknowledges. */
export function EscalationChains({ channels }: { channels: Channel[] }): ReactNode {
  const chains = useQuery({ queryKey: ['delivery', 'chains'], queryFn: api.chains });
  const [editing, setEditing] = useState<{ chain?: Chain }>();
  const actions: Column<Chain> = {
    heading: 'Actions',
    width: '14rem',
    look: 'actions',
    cell: (chain) => <ChainActions chain={chain} onEdit={() => setEditing({ chain })} />,
  };
  const add = (
    <SmallButton leftSection={<IconPlus size={14} aria-hidden />} onClick={() => setEditing({})}>
      Add chain
    </SmallButton>
  );
  return (
    <Card title="Escalation" actions={add}>
      <LoadedTable
        query={chains}
        what="the chains"
        label="Escalation chains"
        columns={[...COLUMNS, actions]}
        empty={
          <Empty message="Add a chain to say who is told next when nobody acknowledges a severe incident." />
        }
      />
      {editing && <ChainDialog {...editing} channels={channels} onClose={() => setEditing(undefined)} />}
    </Card>
  );
}
