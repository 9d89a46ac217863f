import { z } from 'zod';

type Issue = z.core.$ZodRawIssue;
type Limit = Extract<Issue, { code: 'too_small' | 'too_big' }>;

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
};

const FORMATS: Record<string, string> = {
  email: 'an email address, such as name@example.com',
  url: 'a web address, such as https://example.com',
  date: 'a date, such as 2026-03-31',
  datetime: 'a date and time, such as 2026-03-31T14:30:00Z',
};

function limitProblem({ origin, inclusive, ...issue }: Limit): string {
  const isLower = issue.code === 'too_small';
  const limit = Number(isLower ? issue.minimum : issue.maximum);
  const bound = `${isLower ? 'at least' : 'at most'} ${limit}`;
  if (origin === 'string' || origin === 'array') {
    if (isLower && limit === 1) return 'must not be empty';
    if (origin === 'string') return `must be ${bound} ${limit === 1 ? 'character' : 'characters'}`;
    return `must have ${bound} ${limit === 1 ? 'entry' : 'entries'}`;
  }
  return inclusive === false ? `must be ${isLower ? 'more' : 'less'} than ${limit}` : `must be ${bound}`;
}

/** Undefined leaves Zod's own words, for what only a program can send. */
function plainProblem(issue: Issue): string | undefined {
  switch (issue.code) {
    case 'too_small':
    case 'too_big':
      return limitProblem(issue);
    case 'invalid_type': {
      const type = TYPES[issue.expected];
      return type && (issue.input === undefined ? 'must be given' : `must be ${type}`);
    }
    case 'invalid_format':
      return issue.format in FORMATS ? `must be ${FORMATS[issue.format]}` : 'is not in the right form';
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.map(String).join(', ')}`;
    case 'unrecognized_keys':
      return `must not have ${issue.keys.map((key) => `"${key}"`).join(', ')}`;
    case 'invalid_union':
    case 'custom':
      return 'is not valid';
    default:
      return undefined;
  }
}

/** Makes every schema's complaints read on from the field's name: 'must not be empty'. */
export function wordProblemsPlainly(): void {
  z.config({ customError: plainProblem });
}
