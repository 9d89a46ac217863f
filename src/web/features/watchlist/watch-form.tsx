import { NativeSelect, Textarea, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ChangeEvent, type ReactNode, useState } from 'react';
import type { Fields } from '#shared/fields.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { api } from '#web/lib/api.ts';
import { watchAlertsAddress } from '#web/lib/watch-alerts-address.ts';
import { withLabels } from '#web/lib/with-labels.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { LeaveWarning } from '#web/ui/leave-warning.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { documentOf, type FormField, labelsOf, valuesOf } from './form-values.ts';
import { PlacesEditor } from './places-editor.tsx';
import { useRereadWatches } from './queries.ts';
import { WATCH_KINDS } from './watch-kinds.tsx';

interface InputProps {
  field: FormField;
  value: string | undefined;
  onChange: (event: ChangeEvent<{ value: string }>) => void;
}

function FieldInput({ field: { label, hint, required, shape, options }, ...binding }: InputProps): ReactNode {
  const input = { label, description: hint, required, ...binding };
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
  watch?: Fields & { id: string };
  onClose: () => void;
}

export function WatchForm({ collection, watch, onClose }: Props): ReactNode {
  const kind = WATCH_KINDS[collection];
  const [first] = useState(() => valuesOf(kind, watch));
  const [values, setValues] = useState(first);
  const isChanged = values !== first;
  const reread = useRereadWatches(collection);

  const save = useMutation({
    mutationFn: () => {
      const document = documentOf(kind, values);
      return watch ? api.changeWatch(collection, watch.id, document) : api.addWatch(collection, document);
    },
    onSuccess: async ({ id }) => {
      await reread();
      onClose();
      showNotice({
        message: `The ${kind.noun} is saved, and matched against what has been collected.`,
        action: { label: 'Its alerts', to: watchAlertsAddress(id) },
        seconds: 6,
      });
    },
  });

  const error = save.error && { message: withLabels(save.error.message, labelsOf(kind, values)) };
  const inputs = kind.fields.map((field) => (
    <FieldInput
      key={field.name}
      field={field}
      value={values.texts[field.name]}
      onChange={({ currentTarget }) =>
        setValues({ ...values, texts: { ...values.texts, [field.name]: currentTarget.value } })
      }
    />
  ));

  return (
    <Dialog
      title={`${watch ? 'Edit' : 'Add'} ${kind.noun}`}
      size={kind.places ? 'large' : 'small'}
      ignoresEscape={isChanged}
      onClose={onClose}
    >
      <ActionForm action="Save" mutation={{ ...save, error }} onCancel={onClose}>
        {kind.places ? (
          <PlacesEditor
            hasLegs={kind.places === 'legs'}
            places={values.places}
            onChange={(places) => setValues({ ...values, places })}
          >
            {inputs}
          </PlacesEditor>
        ) : (
          inputs
        )}
      </ActionForm>
      <LeaveWarning when={isChanged}>What you typed in this form will be lost.</LeaveWarning>
    </Dialog>
  );
}
