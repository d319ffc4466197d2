// SPDX-License-Identifier: GPL-2.0-or-later
#include <linux/spi/spi.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>

#include "relay.h"

/* Each transfer reaches the chips as a frame of its own. */
static int relay_spi_transfer(struct spi_controller *bus, struct spi_device *device, struct spi_transfer *transfer)
{
	return relay_exchange(RELAY_SPI, bus->bus_num, transfer->tx_buf, transfer->rx_buf, transfer->len);
}

static int relay_spi_probe(struct platform_device *platform)
{
	struct spi_controller *bus = devm_spi_alloc_host(&platform->dev, 0);

	if (!bus)
		return -ENOMEM;
	bus->dev.of_node = platform->dev.of_node;
	/* No mode_bits: the kernel refuses all but mode 0, which is the chips'. */
	bus->bits_per_word_mask = SPI_BPW_MASK(8);
	bus->transfer_one = relay_spi_transfer;
	return devm_spi_register_controller(&platform->dev, bus);
}

static const struct of_device_id relay_spi_matches[] = { { .compatible = "cyberchess,relay-spi" }, {} };

static struct platform_driver relay_spi_driver = {
	.probe = relay_spi_probe,
	.driver = { .name = "relay-spi", .of_match_table = relay_spi_matches },
};
module_platform_driver(relay_spi_driver);

MODULE_DESCRIPTION("Test-only SPI bus that a program answers");
MODULE_LICENSE("GPL");
