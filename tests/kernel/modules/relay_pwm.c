// SPDX-License-Identifier: GPL-2.0-or-later
#include <linux/pwm.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>

#include "relay.h"

static int relay_pwm_apply(struct pwm_chip *chip, struct pwm_device *channel, const struct pwm_state *state)
{
	__le32 signal[] = { cpu_to_le32(state->period), cpu_to_le32(state->enabled ? state->duty_cycle : 0) };

	if (state->polarity != PWM_POLARITY_NORMAL || state->period > U32_MAX)
		return -EINVAL;
	return relay_exchange(RELAY_PWM, channel->hwpwm, signal, NULL, sizeof(signal));
}

static const struct pwm_ops relay_pwm_operations = { .apply = relay_pwm_apply };

static int relay_pwm_probe(struct platform_device *platform)
{
	struct pwm_chip *chip = devm_pwmchip_alloc(&platform->dev, 1, 0);

	if (IS_ERR(chip))
		return PTR_ERR(chip);
	chip->ops = &relay_pwm_operations;
	return devm_pwmchip_add(&platform->dev, chip);
}

static const struct of_device_id relay_pwm_matches[] = { { .compatible = "cyberchess,relay-pwm" }, {} };

static struct platform_driver relay_pwm_driver = {
	.probe = relay_pwm_probe,
	.driver = { .name = "relay-pwm", .of_match_table = relay_pwm_matches },
};
module_platform_driver(relay_pwm_driver);

MODULE_DESCRIPTION("Test-only PWM controller that a program answers");
MODULE_LICENSE("GPL");
