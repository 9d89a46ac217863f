import { Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ImportQuestion, SpreadsheetImport } from '#shared/api/imports.ts';
import { formatCount } from '#web/lib/format.ts';
import { Picker, RadioGroup } from '#web/ui/choices.tsx';
import type { ImportChoiceProps } from './import-options.tsx';
import { rowLabel } from './import-preview.tsx';
import classes from './watchlist.module.css';

const FOR_ALL = [
  { value: '', label: 'Decide one by one' },
  { value: 'update', label: 'Update what is stored' },
  { value: 'add', label: 'Add them as new' },
  { value: 'skip', label: 'Leave them out' },
] as const;

function storedLabel({ candidates }: ImportQuestion, index: number): string {
  return candidates.length > 1 ? `Stored ${index + 1}` : 'Stored';
}

function Comparison({
  question,
  fields,
}: {
  question: ImportQuestion;
  fields: SpreadsheetImport['fields'];
}): ReactNode {
  const sides = [
    ...question.candidates.map((watch, index) => ({ ...watch, heading: storedLabel(question, index) })),
    { ...question, heading: 'In the file' },
  ];
  const lines = [
    ...fields.map(({ field, label }) => ({
      key: field,
      label,
      cells: sides.map(({ values }) => values[field]),
    })),
    ...[...new Set(sides.flatMap(({ extra }) => Object.keys(extra)))].map((label) => ({
      key: `extra ${label}`,
      label,
      cells: sides.map(({ extra }) => new Map(Object.entries(extra)).get(label)),
    })),
  ].filter(({ cells }) => cells.some(Boolean));

  return (
    <table>
      <thead>
        <tr>
          <td />
          {sides.map(({ heading }) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map(({ key, label, cells }) => (
          <tr key={key} data-differs={new Set(cells).size > 1}>
            <th scope="row">{label}</th>
            {sides.map(({ heading }, index) => (
              <td key={heading} dir="auto">
                {cells[index]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Each row that may be a stored watch, beside that watch. */
export function ImportQuestions({
  read,
  noun,
  options,
  onChange,
}: ImportChoiceProps & { noun: string }): ReactNode {
  const { questions, questionCount, fields } = read;
  const answers = options.answer ?? [];
  if (questions.length === 0) return null;

  function answer({ key }: ImportQuestion, value: string): void {
    onChange({
      ...options,
      answer: [...answers.filter((each) => !each.startsWith(`${key}=`)), `${key}=${value}`],
    });
  }

  function chosenFor({ key, decision, watchId }: ImportQuestion): string {
    const given = answers.find((each) => each.startsWith(`${key}=`))?.slice(key.length + 1);
    return given ?? (watchId ? `update:${watchId}` : decision);
  }

  return (
    <>
      <Title order={3}>The same {noun}, or another?</Title>
      {questionCount > 1 && (
        <Picker
          size="xs"
          maw="20rem"
          label={`All ${formatCount(questionCount)} rows in doubt`}
          description={questionCount > questions.length && `The first ${questions.length} are shown.`}
          data={FOR_ALL}
          value={options.unanswered}
          onChange={(all) => onChange({ ...options, answer: undefined, unanswered: all || undefined })}
        />
      )}
      {questions.map((question) => (
        <div key={question.key} className={classes.question}>
          <RadioGroup
            legend={`${rowLabel(question, read)}: ${question.reason}`}
            options={[
              ...question.candidates.map(({ id }, index) => ({
                value: `update:${id}`,
                label: `Update ${question.candidates.length > 1 ? storedLabel(question, index) : `the stored ${noun}`}`,
              })),
              { value: 'add', label: 'Add it as new' },
              { value: 'skip', label: 'Leave it out' },
            ]}
            value={chosenFor(question)}
            onChange={(value) => answer(question, value)}
          />
          <Comparison question={question} fields={fields} />
        </div>
      ))}
    </>
  );
}
