import { Anchor, Button, Group, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { IconArrowUpRight, IconMapPin } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { findCountry, travelAdviceAddress } from '#shared/countries/countries.ts';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Form } from '#web/ui/form.tsx';

export function TravelSearch(): ReactNode {
  const [country, setCountry] = useInputState('');
  const known = findCountry(country);

  function submit(): void {
    if (country.trim()) window.open(travelAdviceAddress(country), '_blank', 'noopener,noreferrer');
  }

  return (
    <Card title="Travel Advice Search">
      <CardBody>
        <Form onSubmit={submit}>
          <Group gap="xs">
            <TextInput
              flex="1 1 16rem"
              maw={420}
              aria-label="Country"
              placeholder="Enter a country (e.g., Nigeria)"
              leftSection={<IconMapPin size={16} aria-hidden />}
              value={country}
              onChange={setCountry}
            />
            <Button type="submit" rightSection={<IconArrowUpRight size={16} aria-hidden />}>
              Go to Travel Advice
            </Button>
            {known && (
              <Anchor component={Link} to={`/countries/${known.code}`} size="sm" fw={500} p={6}>
                Our page on {known.name}
              </Anchor>
            )}
          </Group>
        </Form>
        <Text size="xs" c="dimmed" mt="xs">
          Opens the UK government's page for that country in a new tab.
        </Text>
      </CardBody>
    </Card>
  );
}
