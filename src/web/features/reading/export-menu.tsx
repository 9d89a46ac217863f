import { Button, Menu, Text } from '@mantine/core';
import { IconChevronDown, IconDownload, IconPrinter } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { isDoubtful, leftOutNote } from '#shared/indicators/reading.ts';
import type { ExportFormat } from '#web/lib/api/reading.ts';
import { api } from '#web/lib/api.ts';
import { type ArticleVersion, useMentions } from '#web/lib/use-mentions.ts';

const FORMATS: { format: ExportFormat; label: string }[] = [
  { format: 'md', label: 'Markdown' },
  { format: 'csv', label: 'Indicators (CSV)' },
  { format: 'stix', label: 'STIX 2.1 bundle' },
];

export function ExportMenu(article: ArticleVersion): ReactNode {
  const { collection, id } = article;
  const leftOut = useMentions(article).data?.items.filter(isDoubtful).length ?? 0;
  return (
    <Menu position="bottom-end" shadow="md" withinPortal={false} withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button variant="default" rightSection={<IconChevronDown size={16} aria-hidden />}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<IconPrinter size={16} aria-hidden />} onClick={() => window.print()}>
          Print / Save as PDF
        </Menu.Item>
        {FORMATS.map(({ format, label }) => (
          <Menu.Item
            key={format}
            component="a"
            href={api.articleExportAddress(collection, id, format)}
            download
            leftSection={<IconDownload size={16} aria-hidden />}
          >
            {label}
            {format !== 'md' && leftOut > 0 && (
              <Text component="span" display="block" size="xs" c="var(--wf-dimmed)">
                {leftOutNote(leftOut)}
              </Text>
            )}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
