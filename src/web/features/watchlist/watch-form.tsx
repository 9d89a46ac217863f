import { NativeSelect, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { isFields } from '#shared/fields.ts';
import { combineTexts } from '#shared/text.ts';
import { WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { watchAlertsAddress } from '#web/lib/address.ts';
import type { StoredWatch } from '#web/lib/api/watchlist.ts';
import { api } from '#web/lib/api.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
import type { FieldBinding } from '#web/lib/forms/use-form.ts';
import { FormDialog } from '#web/ui/form.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import {
  combineLegs,
  documentOf,
  type FormField,
  labelsOf,
  placesOf,
  shownValue,
  valuesOf,
  valuesOfPlaces,
} from './form-values.ts';
import { ExtraFields } from './other-columns.tsx';
import { PlacesEditor } from './places-editor.tsx';
import { TypedProductAnswer } from './product-answer.tsx';
import { useRereadWatches } from './queries.ts';
import { WATCH_SCREENS } from './watch-kinds.tsx';

function FieldInput({
  field: { label, hint, required, shape, options, doubtOf },
  ...binding
}: FieldBinding & { field: FormField }): ReactNode {
  const input = { label, description: doubtOf?.(String(binding.value)) ?? hint, required, ...binding };
  if (options) return <NativeSelect data={options} {...input} />;
  return shape ? (
    <Textarea rows={2} resize="vertical" maxLength={2000} {...input} />
  ) : (
    <TextInput maxLength={300} {...input} />
  );
}

interface Props {
  collection: WatchCollection;
  /** Without one, a new one is added. */
  watch?: StoredWatch;
  onClose: () => void;
}

export function WatchForm({ collection, watch, onClose }: Props): ReactNode {
  const { noun } = WATCH_KINDS[collection];
  const kind = WATCH_SCREENS[collection];
  const reread = useRereadWatches(collection);
  const form = useEditForm({
    name: `${collection} ${watch?.id}`,
    stored: watch,
    valuesOf: (stored) => valuesOf(kind, stored),
    documentOf: (values) => documentOf(kind, values),
    create: (document, key) => api.addWatch(collection, document, key),
    // A script may have stored a text of its own as `version`, such as a product's.
    update: ({ id }, { version, ...changes }) =>
      api.changeWatch(collection, id, typeof version === 'number' ? { ...changes, version } : changes),
    labels: labelsOf(kind),
    together: kind.places === 'one' ? { Position: ['latitude', 'longitude', 'country'] } : {},
    textOf: (name, values) => shownValue(kind, name, values),
    combine: (name, theirs, mine, base) => {
      const { shape } = kind.fields.find((field) => field.name === name) ?? {};
      if (shape) return combineTexts(String(theirs[name]), String(mine[name]));
      const legs = name === 'legs' ? combineLegs(theirs, mine, base) : [];
      return legs.length > 0 ? legs : undefined;
    },
    onSaved: async ({ id, warning }) => {
      await reread();
      if (typeof warning === 'string' && warning !== watch?.warning) {
        showNotice({ message: `The ${noun} is saved, but ${warning}`, seconds: 20 });
        return;
      }
      showNotice({
        message: `The ${noun} is saved, and matched against what has been collected.`,
        action: { label: 'Its alerts', to: watchAlertsAddress(id) },
        seconds: 6,
      });
    },
    onDone: onClose,
  });

  const inputs = kind.fields.map((field) => (
    <FieldInput
      key={field.name}
      field={field}
      value={String(form.values[field.name])}
      error={form.errorOf(field.name)}
      onChange={({ currentTarget }) => form.change({ [field.name]: currentTarget.value })}
    />
  ));

  return (
    <FormDialog
      title={`${watch ? 'Edit' : 'Add'} ${noun}`}
      size={kind.places ? 'large' : 'small'}
      onClose={onClose}
      action="Save"
      mutation={form}
    >
      {kind.places ? (
        <PlacesEditor
          hasLegs={kind.places === 'legs'}
          places={placesOf(form.values)}
          errorOf={form.errorOf}
          onChange={(places) => form.change(valuesOfPlaces(kind, places))}
        >
          {inputs}
        </PlacesEditor>
      ) : (
        inputs
      )}
      {collection === 'products' && (
        <TypedProductAnswer
          id={watch?.id}
          vendor={String(form.values.vendor)}
          name={String(form.values.name)}
          otherNames={String(form.values.otherNames)}
          onChange={(otherNames) => form.change({ otherNames })}
        />
      )}
      {isFields(form.values.extra) && (
        <ExtraFields extra={form.values.extra} onChange={(extra) => form.change({ extra })} />
      )}
    </FormDialog>
  );
}
